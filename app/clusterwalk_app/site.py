"""The operator's choices for one server."""

import json
import os
from dataclasses import asdict, dataclass
from ipaddress import ip_address

_VARIABLE = "CLUSTERWALK_SITE"


def is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")


@dataclass(frozen=True)
class Site:
    host: str = "127.0.0.1"
    port: int = 8000
    public_url: str = ""  # the address that users see, when a proxy stands in front
    data_dir: str = ""
    lessons_dir: str = ""
    homework_answers: bool = False
    joins_static_files: bool = True  # A static site joins them only for the pages that it makes in advance.

    def as_environment(self) -> dict[str, str]:
        """Return these choices as an environment variable, for another process to inherit."""
        return {_VARIABLE: json.dumps(asdict(self))}

    @classmethod
    def from_environment(cls) -> "Site":
        return cls(**json.loads(os.environ.get(_VARIABLE, "{}")))
