"""What Share gives on each page, and a shared link behind a real proxy."""

import subprocess
import sys

from playwright.sync_api import expect

from tests.browser.driver import ROOT, free_port, go_to, running, serve, settle, share, upload

TABLE = b"pears,y\n1,a\n2,a\n3,b\n"
NGINX = """
daemon off;
master_process off;
pid nginx.pid;
events {{}}
http {{
    access_log off;
    client_body_temp_path body;
    proxy_temp_path proxy;
    fastcgi_temp_path fastcgi;
    uwsgi_temp_path uwsgi;
    scgi_temp_path scgi;
    server {{
        listen 127.0.0.1:{port};
        location {base} {{
            proxy_pass {app};
            proxy_http_version 1.1;
            proxy_set_header Host $http_host;
            proxy_set_header Upgrade $http_upgrade;
            proxy_set_header Connection "upgrade";
            proxy_read_timeout 1d;
            proxy_request_buffering off;
            client_max_body_size 20m;
        }}
    }}
}}
"""


def carried(page):
    link = share(page)
    page.get_by_text("Put the table in the link").click()
    expect(link).to_contain_text("table=")
    return link.inner_text()


def test_the_whole_share_box_fits_a_laptop(visit):
    page = visit(width=1366, height=768)
    upload(page, TABLE)
    expect(share(page)).to_be_in_viewport(ratio=1)
    expect(page.get_by_text("the link works only there")).to_be_in_viewport(ratio=1)


def test_a_lesson_is_shared_without_the_table(visit, url):
    page = visit()
    upload(page, TABLE)
    page = visit(carried(page))
    go_to(page, "Learn")
    expect(share(page)).to_have_text(f"{url}/learn")
    assert "table=" not in page.url and not visit(page.url).get_by_role("alert").count()


def test_worksheets_share_the_students_exercises(visit, url):
    page = visit("learn?lesson=worksheet&seed=7")
    expect(share(page)).to_have_text(f"{url}/learn?lesson=practice&seed=7")


def test_a_tables_worksheet_shares_that_tables_exercise_after_a_reload(visit, url):
    page = visit("learn?lesson=worksheet&seed=7")
    page.get_by_role("radio", name="A table").click()
    settle(page)
    page.reload()
    settle(page)
    expect(share(page)).to_have_text(f"{url}/learn?data=loans&lesson=grow")
    page.go_back()
    expect(page.get_by_role("spinbutton", name="Seed")).to_have_value("7")


def test_the_note_on_reading_shows_once(visit):
    page = visit()
    upload(page, b"pay;y\n1,5;Yes\n2,5;yes\n3,5;no\n4,5;no\n")
    note = page.get_by_text("How the file was read")
    expect(note).to_be_visible()
    for name in ("Predict", "Explore"):
        go_to(page, name)
        expect(note).to_have_count(0)


def test_a_shared_link_opens_behind_nginx_under_a_base_path(visit, nginx, tmp_path):
    base, port = "/tools/data", free_port()  # which ends in the name of a page
    command = [sys.executable, "-m", "streamlit", "run", ROOT / "streamlit_app.py"]
    with serve(command, base=base) as (app, _):
        settings = NGINX.format(port=port, base=base, app=app.removesuffix(base))
        (tmp_path / "nginx.conf").write_text(settings)
        proxy = subprocess.Popen([nginx, "-p", tmp_path, "-c", "nginx.conf", "-e", "stderr"])
        with running(proxy, home := f"http://127.0.0.1:{port}{base}"):
            sender = visit(home)
            upload(sender, TABLE)
            link = carried(sender)
            assert link.startswith(f"{home}/?data=own")
            recipient = visit(link)
            expect(recipient.locator("#node-").first).to_contain_text("pears")
            go_to(recipient, "Data")
            recipient.reload()
            settle(recipient)
            expect(share(recipient)).to_contain_text(f"{home}/data?data=own")
            sender.close()
            recipient.close()
