"""Gini Explorer. Start it with `streamlit run streamlit_app.py`."""

import streamlit as st

from gini_core.dashboard import frame
from gini_core.dashboard.pages import data, explore, learn, predict, segments, validate

frame.run(
    [
        st.Page(explore.page, title="Explore", default=True),
        st.Page(learn.page, title="Learn", url_path="learn"),
        st.Page(validate.page, title="Validate", url_path="validate"),
        st.Page(segments.page, title="Segments", url_path="segments"),
        st.Page(predict.page, title="Predict", url_path="predict"),
        st.Page(data.page, title="Data", url_path="data"),
    ]
)
