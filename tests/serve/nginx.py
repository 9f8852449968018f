"""nginx with the recipe of docs/hosting.md, on loopback and with a certificate of its own."""

import os
import re
import shutil
import subprocess
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from pathlib import Path

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

NGINX = shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")
NAME = "games.localhost"  # Chromium takes it for loopback, and asks nobody

_DOCS = (Path(__file__).parents[2] / "docs" / "hosting.md").read_text(encoding="utf-8")


def room_flags(url, password_file, port):
    """Those of the recipe's command."""
    flags = re.search(r"^spielkiste serve (.*--trusted-proxy.*)$", _DOCS, re.MULTILINE)[1].split()
    ours = {"8080": port, "https://games.example.org": url, "/etc/spielkiste/password": password_file}
    return [ours.get(flag, flag) for flag in flags]


def _certify(folder):
    key, now = ec.generate_private_key(ec.SECP256R1()), datetime.now(UTC)
    name = x509.Name.from_rfc4514_string(f"CN={NAME}")
    draft = x509.CertificateBuilder(name, name, key.public_key(), 1, now, now + timedelta(days=1))
    pem = serialization.Encoding.PEM
    (folder / "fullchain.pem").write_bytes(draft.sign(key, hashes.SHA256()).public_bytes(pem))
    (folder / "privkey.pem").write_bytes(
        key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    )


@contextmanager
def nginx(folder, listener, room_port):
    """It inherits the socket `listener`, so nobody can take the port or come too early."""
    _certify(folder)
    recipe = re.search(r"```nginx\n(.*?)```", _DOCS, re.DOTALL)[1]
    for theirs, ours in {
        "listen 443": "listen {}:{}".format(*listener.getsockname()),
        "games.example.org": NAME,
        "/etc/ssl/spielkiste": str(folder),
        ":8080;": f":{room_port};",
    }.items():
        assert theirs in recipe
        recipe = recipe.replace(theirs, ours)
    scratch = "".join(f"{kind}_temp_path .;" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))
    user = "user root;" if os.geteuid() == 0 else ""  # or its worker could not write to the folder
    (folder / "nginx.conf").write_text(
        f"{user} daemon off; pid nginx.pid; events {{}} http {{ access_log off; {scratch} {recipe} }}"
    )
    listener.setblocking(False)
    with subprocess.Popen(
        [NGINX, "-p", folder, "-c", "nginx.conf", "-e", "stderr"],
        env=os.environ | {"NGINX": f"{listener.fileno()};"},
        pass_fds=[listener.fileno()],
    ) as process:
        try:
            yield
        finally:
            process.terminate()
