"""Textual's own tools run the local app, for contributors."""

import asyncio
import os
import socket
import subprocess
from pathlib import Path

import aiohttp
import pytest

from tests.serve.guests import LOOPBACK, free_port
from tests.serve.web_guests import WebGuest
from tests.tui.real_terminal import COMMAND, Terminal

TEXTUAL = str(Path(COMMAND).with_name("textual"))
PATH = f"{Path(COMMAND).parent}{os.pathsep}{os.environ['PATH']}"


@pytest.mark.slow
async def test_textual_serve():
    port = free_port()
    command = [TEXTUAL, "serve", "--host", LOOPBACK, "--port", str(port), "spielkiste"]
    with subprocess.Popen(command, env=os.environ | {"PATH": PATH}, stdout=subprocess.DEVNULL) as server:
        try:
            async with aiohttp.ClientSession() as http:
                while True:
                    assert server.poll() is None
                    try:
                        line = await http.ws_connect(f"http://{LOOPBACK}:{port}/ws?width=80&height=24")
                        break
                    except aiohttp.ClientConnectorError:
                        await asyncio.sleep(0.1)
                page = WebGuest(line, (80, 24))
                await page.sees("Type to search")
                await line.send_json(["stdin", "dame\r\r"])
                await page.sees("choose a piece")
                await line.send_json(["stdin", "\x03"])
                await page.until(lambda: page.gone)
        finally:
            server.kill()


@pytest.mark.slow
def test_textual_run_dev():
    with socket.socket() as no_console:
        no_console.bind((LOOPBACK, 0))
        console = ("--host", LOOPBACK, "--port", no_console.getsockname()[1])
        with Terminal("run", "--dev", *console, "-c", "spielkiste", command=TEXTUAL, PATH=PATH) as app:
            app.sees("Type to search")
            app.send("dame\r\r")
            app.sees("choose a piece")
            app.send("\x03")
            assert app.ends() == 0
