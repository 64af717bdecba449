FROM python:3.11-slim

COPY . /source
RUN pip install --no-cache-dir /source && rm -r /source && useradd --create-home --uid 1000 gini
USER 1000
WORKDIR /home/gini

# Limits for a 1 GB host, explained in docs/hosting.md.
ENV GINI_MAX_UPLOAD_BYTES=20000000 \
    GINI_MAX_UNPACKED_BYTES=60000000 \
    GINI_MAX_CELLS=2000000 \
    STREAMLIT_SERVER_MAX_UPLOAD_SIZE=20 \
    MALLOC_ARENA_MAX=2 \
    PORT=8501
EXPOSE 8501
CMD ["sh", "-c", "exec gini-explorer --server.address 0.0.0.0 --server.port $PORT --server.headless true"]
