FROM python:3.13-slim

COPY pyproject.toml README.md /src/
COPY app /src/app
COPY templates /src/templates
COPY static /src/static
RUN pip install --no-cache-dir /src"[postgres]" && rm -r /src
RUN useradd --uid 10001 --no-create-home nimroom && install -d -o nimroom /data

USER 10001
ENV NIMROOM_HOST=0.0.0.0 NIMROOM_DATA_DIR=/data PYTHONUNBUFFERED=1
VOLUME /data
EXPOSE 8000
HEALTHCHECK --interval=30s --timeout=10s --start-period=20s \
    CMD ["python", "-c", "import http.client, os, sys; c = http.client.HTTPConnection('127.0.0.1', int(os.environ.get('NIMROOM_PORT', 8000))); c.request('GET', '/healthz'); sys.exit(c.getresponse().status != 200)"]
ENTRYPOINT ["nimroom"]
CMD ["serve"]
