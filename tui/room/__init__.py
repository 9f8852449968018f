"""A host with guests: invitations, chat, news and standing in."""
