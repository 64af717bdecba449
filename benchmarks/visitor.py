"""A visitor without a browser: Streamlit's own messages over a websocket on loopback."""

import asyncio
import contextlib
import json
import time
from collections.abc import AsyncIterator
from typing import Any

import requests
from streamlit.components.v2.bidi_component.main import _make_trigger_id
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from streamlit.proto.WidgetStates_pb2 import WidgetState
from websockets.asyncio.client import ClientConnection, connect

PATIENCE = 120  # seconds


class Visitor:
    def __init__(self, url: str, socket: ClientConnection, http: requests.Session) -> None:
        self.url, self.socket, self.http = url, socket, http
        self.query = self.session = self.page = self.tree = self.picture = ""
        self.widgets: dict[str, Any] = {}  # by label
        self.errors: list[str] = []

    async def rerun(self, *changed: WidgetState) -> float:
        """Seconds until the script has finished."""
        message, start = BackMsg(), time.perf_counter()
        message.rerun_script.query_string = self.query
        message.rerun_script.page_name = self.page
        message.rerun_script.widget_states.widgets.extend(changed)
        await self.socket.send(message.SerializeToString())
        while True:
            reply = await self._receive()
            finished = reply.WhichOneof("type") == "script_finished"
            if finished and reply.script_finished != ForwardMsg.FINISHED_EARLY_FOR_RERUN:
                return time.perf_counter() - start

    async def choose(self, label: str, *texts: str) -> float:
        state = WidgetState(id=self.widgets[label].id)
        if label in ("Max depth", "Features"):
            state.string_array_value.data.extend(texts)
        else:
            state.string_value = texts[0]
        return await self.rerun(state)

    async def click_node(self, path: str) -> float:
        clicked = json.dumps([{"event": "picked", "value": f"node-{path}"}])
        trigger = _make_trigger_id(self.picture, "events")
        state = WidgetState(id=self.picture, json_value='{"window": "short"}')
        return await self.rerun(state, WidgetState(id=trigger, json_trigger_value=clicked))

    async def open_page(self, page: str) -> float:
        self.page = page
        return await self.rerun()

    async def upload(self, name: str, content: bytes) -> float:
        request = BackMsg()
        request.file_urls_request.request_id = "1"
        request.file_urls_request.session_id = self.session
        request.file_urls_request.file_names.append(name)
        await self.socket.send(request.SerializeToString())
        while (reply := await self._receive()).WhichOneof("type") != "file_urls_response":
            continue
        urls = reply.file_urls_response.file_urls[0]
        token = {"X-Xsrftoken": self.http.cookies["_streamlit_xsrf"]}
        answer = await asyncio.to_thread(
            self.http.put,
            self.url + urls.upload_url,
            files={"file": (name, content)},
            headers=token,
        )
        answer.raise_for_status()
        state = WidgetState(id=self.widgets["Or use your own table"].id)
        state.file_uploader_state_value.uploaded_file_info.add(
            file_id=urls.file_id, name=name, size=len(content), file_urls=urls
        )
        return await self.rerun(state)

    async def _receive(self) -> ForwardMsg:
        reply = ForwardMsg.FromString(await asyncio.wait_for(self.socket.recv(), PATIENCE))
        kind, element = reply.WhichOneof("type"), reply.delta.new_element
        if kind == "new_session":
            self.session = reply.new_session.initialize.session_id
        elif kind == "page_info_changed":
            self.query = reply.page_info_changed.query_string
        elif shown := element.WhichOneof("type"):
            body = getattr(element, shown)
            if shown in ("selectbox", "multiselect", "slider", "file_uploader"):
                self.widgets[body.label] = body
            elif shown == "bidi_component" and body.component_name == "tree_controls":
                self.picture, self.tree = body.id, body.json
            elif shown == "exception" or (shown == "alert" and body.format == body.ERROR):
                self.errors.append(str(body))
        return reply


@contextlib.asynccontextmanager
async def visiting(url: str, query: str = "") -> AsyncIterator[Visitor]:
    with requests.Session() as http:
        http.trust_env = False
        await asyncio.to_thread(http.get, f"{url}/_stcore/health")
        stream = f"{url.replace('http', 'ws')}/_stcore/stream"
        async with connect(stream, subprotocols=["streamlit"], max_size=None, proxy=None) as socket:
            visitor = Visitor(url, socket, http)
            visitor.query = query
            yield visitor
