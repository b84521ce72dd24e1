"""What `problembook doctor` examines of the site's settings, its data folder and its servers."""

import ipaddress
import os
import shutil
from collections.abc import Iterator
from datetime import UTC, datetime
from pathlib import Path
from urllib.parse import urlsplit
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from django.conf import settings
from django.core import mail
from django.core.checks import CheckMessage, Error, Info
from django.core.checks import Warning as Caution
from django.db import DatabaseError, connection
from django.utils import timezone
from redis import RedisError

from problembook.data_folder import SECRET_FILE, secret_is_given
from problembook.errors import Refusal
from problembook.logs import describe
from problembook.operations import database, health, schema, variables
from problembook.operations.doctor import examines

Messages = Iterator[CheckMessage]

SHORTEST_SECRET = 32
LEAST_FREE_BYTES = 100 * 2**20
AMPLE_FREE_BYTES = 2**30


@examines("Address")
def address() -> Messages:
    parts = urlsplit(settings.SITE_URL)
    cure = "Set PROBLEMBOOK_URL to https:// and the host's name, with nothing after it."
    if not settings.SITE_URL:
        yield Caution("None is set, which suits a laptop but not a server.", cure)
    elif parts.scheme not in ("http", "https") or not parts.hostname or parts.path or parts.query:
        yield Error("PROBLEMBOOK_URL is not the address of a whole site.", cure)
    elif parts.scheme == "http" and parts.hostname not in ("localhost", "127.0.0.1", "::1"):
        yield Caution("Passwords and questions cross the network unencrypted.", cure)
    else:
        yield Info(settings.SITE_URL)


@examines("Proxy")
def proxy() -> Messages:
    if settings.TRUSTED_PROXY == "*":
        yield Info("Any peer is taken for the proxy, so nothing else may reach the site's port.")
        return
    try:
        ipaddress.ip_address(settings.TRUSTED_PROXY)
    except ValueError:
        yield Error(
            "No peer can match PROBLEMBOOK_TRUSTED_PROXY, so pages would redirect for ever.",
            "Set it to the proxy's one IP address, or to *.",
        )


@examines("Settings")
def switches() -> Messages:
    if settings.DEBUG:
        yield Error("Error pages show questions and settings to anyone.", "Remove PROBLEMBOOK_DEBUG.")
    if settings.DEMO:
        yield Error("Anyone can sign in to a demo.", "Remove PROBLEMBOOK_DEMO.")
    if settings.WORKER_THREADS < 1:
        yield Error("A worker could send no call.", "Raise or remove PROBLEMBOOK_WORKER_THREADS.")
    if settings.CHECKER_THREADS < 1:
        yield Error("A worker could check no proof.", "Raise or remove PROBLEMBOOK_CHECKER_THREADS.")
    if settings.API_REQUESTS_PER_MINUTE < 1:
        yield Error(
            "The API would refuse every request.", "Raise or remove PROBLEMBOOK_API_REQUESTS_PER_MINUTE."
        )
    if settings.WORKER_LEASE_SECONDS < 3:
        yield Error("A busy worker would count as dead.", "Raise or remove PROBLEMBOOK_WORKER_LEASE_SECONDS.")
    for name in variables.unread():
        yield Caution(f"{name} has no effect.", "Check its spelling against docs/hosting.md.")


@examines("Secret")
def secret() -> Messages:
    path = Path(settings.DATA) / SECRET_FILE
    if len(settings.SECRET_KEY) < SHORTEST_SECRET or len(set(settings.SECRET_KEY)) < 5:
        yield Error(
            "It could be guessed.",
            "Make PROBLEMBOOK_SECRET_KEY with `openssl rand -hex 32`, and enter stored keys again.",
        )
    if not secret_is_given() and path.stat().st_mode & 0o077:
        yield Error("Other users may read it.", f"chmod 600 {path}")
    if secret_is_given() and path.exists() and path.read_text().strip() not in ("", settings.SECRET_KEY):
        yield Caution(
            f"PROBLEMBOOK_SECRET_KEY is not the secret in {path}, which stored keys and links may need.",
            "Remove whichever of the two is not the site's.",
        )


@examines("Data folder")
def folder() -> Messages:
    path = Path(settings.DATA)
    status, free = path.stat(), shutil.disk_usage(path).free
    if status.st_mode & 0o077:
        yield Error("Other users may look into it.", f"chmod 700 {path}")
    if status.st_uid != os.geteuid():
        yield Caution("It belongs to another user.", "Run every command as the user who runs the site.")
    if not os.access(path, os.W_OK):
        yield Error("It cannot be written to.", f"Give {path} to the user who runs the site.")
    if strays := sorted(each.name for each in path.iterdir() if each.lstat().st_uid != status.st_uid):
        yield Error(f"Another user owns {', '.join(strays)}.", f"chown -R {status.st_uid} {path}")
    space = f"{path} has {free // 2**20:,} MiB free."
    if free >= AMPLE_FREE_BYTES:
        yield Info(space)
    else:
        yield (Error if free < LEAST_FREE_BYTES else Caution)(space, "Make room, or move the folder.")


@examines("Database")
def tables() -> Messages:
    try:
        database.require_reachable()
    except Refusal as refusal:
        yield Error(str(refusal), "Start it, or correct PROBLEMBOOK_DATABASE_URL.")
        return
    try:
        applied = schema.applied()
        schema.require_known(applied, "It")
        yield from _sqlite() if database.is_embedded() else _postgresql()
    except DatabaseError as error:
        yield Error(f"It cannot be read ({describe(error)}).", "Restore a backup into an empty site.")
    except Refusal as refusal:
        yield Error(str(refusal), "Or restore the backup that was made before the upgrade.")
    else:
        if not applied:
            place, variable = (settings.DATA, "DATA") if database.is_embedded() else ("it", "DATABASE_URL")
            yield Error(
                f"There is no site in {place}.",
                f"Correct PROBLEMBOOK_{variable}. If the site is to be new, start it or restore a backup.",
            )
        elif pending := schema.shipped() - applied:
            yield Caution(f"Migrations to apply: {len(pending)}.", "Start the site, which applies them.")


def _sqlite() -> Messages:
    if _value("PRAGMA quick_check(1)") != "ok":
        yield Error("Its file is damaged.", "Restore a backup into an empty site.")


def _postgresql() -> Messages:
    if _value("SHOW server_encoding") != "UTF8":
        yield Error(
            "Its encoding is not UTF-8.", "Move the site to one made by `createdb -E UTF8 -T template0`."
        )
    if not _value("SELECT has_schema_privilege(current_schema(), 'CREATE')"):
        yield Error("The site may not create tables in it.", "Make the site's role the database's owner.")
    moment = _value("SELECT clock_timestamp()")
    assert isinstance(moment, datetime)
    if (apart := abs(moment - timezone.now()).total_seconds()) > settings.WORKER_LEASE_SECONDS / 3:
        yield Error(
            f"Its clock and this machine's are {apart:.0f} s apart, so live workers may count as dead.",
            "Turn on NTP on every machine: timedatectl set-ntp true",
        )


def _value(sql: str) -> object:
    with connection.cursor() as cursor:
        cursor.execute(sql)
        return cursor.fetchone()[0]


@examines("Redis")
def broker() -> Messages:
    if not settings.REDIS_URL:
        yield Info("Not used, so one worker sends all calls.")
    try:
        health.ping_broker()
    except ValueError:
        yield Error("Its address cannot be read.", "Write PROBLEMBOOK_REDIS_URL as redis://host:6379/0.")
    except RedisError as error:
        yield Error(f"It does not answer ({describe(error)}).", "Start it, or correct PROBLEMBOOK_REDIS_URL.")


@examines("Mail")
def mail_server() -> Messages:
    if not settings.SENDS_MAIL:
        yield Info("Not used. Administrators hand out password links.")
        return
    try:
        with mail.get_connection():  # It connects and signs in, and sends nothing.
            pass
    except OSError as error:
        yield Error(
            f"{settings.EMAIL_HOST}:{settings.EMAIL_PORT} would not take mail ({describe(error)}).",
            "Correct PROBLEMBOOK_MAIL_URL: smtp+tls:// is for port 587, and smtp+ssl:// for 465.",
        )
    if settings.EMAIL_HOST_PASSWORD and not (settings.EMAIL_USE_TLS or settings.EMAIL_USE_SSL):
        yield Caution("Its password is sent unencrypted.", "Start PROBLEMBOOK_MAIL_URL with smtp+tls://.")


@examines("Clock")
def clock() -> Messages:
    try:
        zone = ZoneInfo(settings.TIME_ZONE)
    except (ZoneInfoNotFoundError, ValueError):
        yield Error("The time zone is unknown.", "Set PROBLEMBOOK_TIME_ZONE to a name like Europe/Berlin.")
        return
    written = datetime.fromtimestamp(Path(settings.DATA).stat().st_mtime, UTC)
    if (written - timezone.now()).total_seconds() > settings.WORKER_LEASE_SECONDS:
        yield Error(
            "The data folder was last written in the future.", "Set the clock: timedatectl set-ntp true"
        )
    else:
        yield Info(f"It is {datetime.now(zone):%Y-%m-%d %H:%M} in {zone}. Two-factor codes need that right.")
