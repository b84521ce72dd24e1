FROM python:3.11-slim-bookworm AS build
COPY . /source
RUN python -m venv /opt/problembook \
 && /opt/problembook/bin/pip install --no-cache-dir --constraint /source/constraints.txt /source

FROM python:3.11-slim-bookworm
RUN apt-get update \
 && apt-get install --yes --no-install-recommends bubblewrap fonts-wqy-microhei pari-gp \
 && rm -rf /var/lib/apt/lists/* \
 && useradd --system --uid 900 --user-group --home-dir /data problembook \
 && install -d -o problembook -g problembook -m 700 /data /backups
COPY --from=build /opt/problembook /opt/problembook
ENV PATH=/opt/problembook/bin:$PATH PROBLEMBOOK_DATA=/data
USER problembook
VOLUME /data
EXPOSE 8000
ENTRYPOINT ["problembook"]
CMD ["serve", "--host", "0.0.0.0"]
