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
    # A mark on the installed copy shows that the checkout is not what runs.
    listing = site / "gini_core" / "_home" / "data" / "samples.toml"
    listing.write_text(listing.read_text("utf-8").replace("Adult", "Installed"), "utf-8")
    (tmp_path / "mine.csv").write_text("hours,passed\n1,no\n2,no\n6,yes\n")
    command = [sys.executable, site / "bin" / "gini-explorer", "mine.csv"]
    with serve(command, cwd=tmp_path, env={"PYTHONPATH": str(site)}) as (url, process):
        sockets = psutil.Process(process.pid).net_connections()
        assert {each.laddr.ip for each in sockets if each.status == "LISTEN"} == {"127.0.0.1"}
        own = visit(url)
        expect(own.locator("#node-L")).to_contain_text("≤ 4")
        sample = visit(f"{url}/?data=adult")
        expect(sample.locator(".headline")).to_contain_text("32,561 rows")
        expect(sample.locator(".headline")).to_contain_text("Installed")
        expect(sample.get_by_test_id("stSidebar")).to_have_css(
            "background-color", "rgb(243, 243, 248)"
        )
        own.close()
        sample.close()
