"""The Streamlit pages and their state."""
