"""The `ModalScreen`s that open over a screen: menus, questions, text entry, forms and pages to read."""
