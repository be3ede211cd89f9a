"""The machine that this process runs on."""

import os
import platform
import re
from pathlib import Path


def machine() -> dict[str, str]:
    info = Path("/proc/cpuinfo")
    model = re.search(r"model name\s*: (.*)", info.read_text()) if info.exists() else None
    cpu = model[1] if model else platform.processor() or platform.machine()
    system = f"{platform.system()} {platform.machine()}"
    return {"CPU": f"{cpu}, {os.cpu_count()} cores", "System": system, "Python": platform.python_version()}
