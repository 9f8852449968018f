"""The name by which `tui/shell/browser_app.py` imports the table screen."""

from tui.screens.play.screen import PlayScreen

TableCommands = PlayScreen
