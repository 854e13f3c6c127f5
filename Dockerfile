FROM python:3.11-slim

WORKDIR /src
# By themselves first, so that a change to the bot does not install them again.
COPY requirements.txt ./
RUN pip install --no-cache-dir --requirement requirements.txt
COPY . .
RUN pip install --no-cache-dir --no-deps . \
    && useradd --uid 10001 --no-create-home --home-dir /data satti \
    && install --directory --owner satti --group satti --mode 700 /data

# A number, so that Kubernetes can tell that it is not root.
USER 10001
# The database is satti.db in the working directory, unless a setting names another.
WORKDIR /data
VOLUME /data

ENV SATTI_HTTP=127.0.0.1:8080
HEALTHCHECK --start-period=1m --timeout=10s CMD ["python", "-c", \
    "import http.client, os; bot = http.client.HTTPConnection(os.environ['SATTI_HTTP']); bot.request('GET', '/healthz'); raise SystemExit(bot.getresponse().status != 200)"]

CMD ["satti", "run"]
