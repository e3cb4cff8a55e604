"""The link to a shared board, and its QR code."""

import re
import secrets
from typing import NamedTuple
from urllib.parse import urlsplit

import segno

from game.errors import LifewakeError

# No two of these look alike, since a link may be read out and typed.
_LETTERS = "abcdefghijkmnpqrstuvwxyz23456789"
_SECRET_LENGTH = 20  # 100 bits
SECRET = "^[a-z0-9]{16,}$"
_HOST_MARK = "host="
_EXAMPLE = "http://192.168.1.20:8642/abcdefghijkmnpqrstuv/"
WRONG_LINK = "This link is wrong, or the host has changed it. Ask the host for the link."
QUIET_ZONE = 4  # modules of margin that a scanner needs


def new_secret() -> str:
    return "".join(secrets.choice(_LETTERS) for _ in range(_SECRET_LENGTH))


def is_same_secret(offered: str, secret: str) -> bool:
    return secrets.compare_digest(offered.encode(errors="replace"), secret.encode())


class Link(NamedTuple):
    """The address and secret token of a shared board, and perhaps the host's key."""

    base: str  # all that comes before the token, which behind a proxy may include a path
    token: str
    host_key: str = ""

    @staticmethod
    def at(address: str, port: int, token: str, host_key: str = "") -> "Link":
        return Link(f"http://{address}:{port}", token, host_key)

    @property
    def public(self) -> str:
        return f"{self.base}/{self.token}/"

    @property
    def machine(self) -> str:
        return urlsplit(self.base).netloc

    def __str__(self) -> str:
        return self.public + (f"#{_HOST_MARK}{self.host_key}" if self.host_key else "")


def parse_link(text: str) -> Link:
    """Reads a link, even as it comes out of a chat: with spaces, brackets or a period, or with no http://."""
    written = text.strip().strip("<>\"'()").rstrip(".,")
    trouble = LifewakeError(f"That is not the whole link to a shared board. One looks like {_EXAMPLE}")
    try:
        parts = urlsplit(written if "://" in written else f"http://{written}")
        is_web = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        raise trouble from None
    path, _, token = parts.path.rstrip("/").rpartition("/")
    if not (is_web and re.fullmatch(r"[!-~]+", written) and re.fullmatch(SECRET, token)):
        raise trouble
    host_key = parts.fragment.removeprefix(_HOST_MARK) if parts.fragment.startswith(_HOST_MARK) else ""
    return Link(f"{parts.scheme}://{parts.netloc}{path}", token, host_key)


def qr_code(link: str) -> segno.QRCode:
    return segno.make_qr(link, error="L")
