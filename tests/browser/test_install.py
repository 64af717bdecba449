"""The wheel, installed away from the checkout, opens the same app with safe defaults."""

import subprocess
import sys

import psutil
from playwright.sync_api import expect

from tests.browser.driver import ROOT, serve


def test_the_installed_command_opens_the_app_on_loopback(visit, tmp_path):
    site = tmp_path / "site"
    install = ["install", "--quiet", "--no-deps", "--no-build-isolation", "--target", site, ROOT]
    subprocess.run([sys.executable, "-m", "pip", *install], check=True)
    (tmp_path / "mine.csv").write_text("hours,passed\n1,no\n2,no\n6,yes\n")
    command = [sys.executable, site / "bin" / "gini-explorer", "mine.csv"]
    with serve(command, cwd=tmp_path, env={"PYTHONPATH": str(site)}) as (url, process):
        server = psutil.Process(process.pid)
        family = [server, *server.children(recursive=True)]
        assert any(str(site / "gini_core" / "_home") in " ".join(each.cmdline()) for each in family)
        sockets = [socket for each in family for socket in each.net_connections()]
        assert {each.laddr.ip for each in sockets if each.status == "LISTEN"} == {"127.0.0.1"}
        own = visit(url)
        expect(own.locator("#node-L")).to_contain_text("≤ 4")
        sample = visit(f"{url}/?data=adult")
        expect(sample.locator(".headline")).to_contain_text("32,561 rows")
        expect(sample.get_by_test_id("stSidebar")).to_have_css(
            "background-color", "rgb(243, 243, 248)"
        )
        own.close()
        sample.close()
