"""Fail unless the installed `huarong serve` gives the page and every file that it names."""

import json
import re
import subprocess
import sys
from pathlib import Path
from urllib.parse import urljoin
from urllib.request import ProxyHandler, build_opener

fetch = build_opener(ProxyHandler({})).open
command = [Path(sys.executable).with_name("huarong"), "serve", "--port=0", "--no-browser", "--json"]
with subprocess.Popen(command, stdout=subprocess.PIPE) as server:
    try:
        url = json.loads(server.stdout.readline())["url"]
        files = re.findall(r'(?:src|href)="([^"#:]+)"', fetch(url, timeout=30).read().decode())
        assert any(name.endswith(".js") for name in files), files
        for name in files:
            assert fetch(urljoin(url, name), timeout=30).read(), name
    finally:
        server.terminate()
print(f"the page and its {len(files)} files are served")
