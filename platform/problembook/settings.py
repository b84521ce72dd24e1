"""Every setting, driven by PROBLEMBOOK_* environment variables (see docs/hosting.md)."""

import hashlib
from importlib.metadata import version
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import django_stubs_ext
import environ
from django.core.exceptions import ImproperlyConfigured

from problembook.accounts.providers import configured_providers
from problembook.data_folder import data_folder, stored_secret
from problembook.logs import LOGGING as LOGGING

django_stubs_ext.monkeypatch()

env = environ.Env()
env.prefix = "PROBLEMBOOK_"

PACKAGE = Path(__file__).resolve().parent
DATA = data_folder()
DATA.mkdir(mode=0o700, parents=True, exist_ok=True)

DEBUG = env.bool("DEBUG", False)
DEMO = env.bool("DEMO", False)
SECRET_KEY = env.str("SECRET_KEY", "") or stored_secret(DATA)

# Address

SITE_URL = env.str("URL", "").rstrip("/")
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]"]
if SITE_URL:
    ALLOWED_HOSTS.append(urlsplit(SITE_URL).hostname or "")
    CSRF_TRUSTED_ORIGINS = [SITE_URL]
if SITE_URL.startswith("https://"):
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = True
    SECURE_HSTS_SECONDS = 365 * 24 * 3600
    SECURE_HSTS_INCLUDE_SUBDOMAINS = True
    # Browsers preload whole registered domains, for good. That is for the institute to ask, not for one site.
    SILENCED_SYSTEM_CHECKS = ["security.W021"]
SECURE_REDIRECT_EXEMPT = ["^health/$"]  # Monitors on the same machine ask without TLS.
TRUSTED_PROXY = env.str("TRUSTED_PROXY", "127.0.0.1")

# Browsers share cookies between ports, so a demo and a real site on one laptop need different names.
_site = hashlib.sha256(f"cookies:{SECRET_KEY}".encode()).hexdigest()[:8]
SESSION_COOKIE_NAME = f"problembook_{_site}"
CSRF_COOKIE_NAME = f"problembook_{_site}_csrf"

# Apps

INSTALLED_APPS = [
    "problembook",
    "problembook.accounts",
    "problembook.projects",
    "questions",
    "evaluations",
    "reviews",
    "releases",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django.forms",
    "allauth",
    "allauth.account",
    "allauth.mfa",
    "allauth.socialaccount",
    "django_filters",
    "django_htmx",
    "drf_spectacular",
    "drf_spectacular_sidecar",
    "rest_framework",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "csp.middleware.CSPMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "problembook.middleware.TooMuchTextMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "problembook.middleware.SignInRequiredMiddleware",
    "problembook.middleware.StayOnPageMiddleware",
]
ROOT_URLCONF = "problembook.urls"
WSGI_APPLICATION = "problembook.wsgi.application"
TIME_ZONE = env.str("TIME_ZONE", "UTC")
LANGUAGE_CODE = "en-gb"
USE_I18N = False

# Storage

DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
DATABASES: dict[str, dict[str, Any]]
if _database_url := env.str("DATABASE_URL", ""):
    if not _database_url.startswith(("postgresql://", "postgres://", "psql://", "pgsql://")):
        raise ImproperlyConfigured(
            "Start PROBLEMBOOK_DATABASE_URL with postgresql://, or remove it for SQLite."
        )
    DATABASES = {"default": env.db("DATABASE_URL") | {"CONN_HEALTH_CHECKS": True}}
    DATABASES["default"].setdefault("OPTIONS", {})["pool"] = {"min_size": 1, "max_size": 8, "timeout": 30}
    # PostgreSQL would spend seconds compiling queries that it answers in milliseconds.
    DATABASES["default"]["OPTIONS"].setdefault("options", "-c jit=off")
else:
    DATABASES = {
        "default": {
            "ENGINE": "django.db.backends.sqlite3",
            "NAME": DATA / "problembook.sqlite3",
            "CONN_MAX_AGE": None,
            "OPTIONS": {
                # The last two keep deleted text from lingering in the file and in its log.
                "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; "
                "PRAGMA secure_delete=ON; PRAGMA journal_size_limit=8000000",
                "transaction_mode": "IMMEDIATE",
                "timeout": 30,
            },
        }
    }

# Jobs

REDIS_URL = env.str("REDIS_URL", "")
CELERY_BROKER_URL = REDIS_URL or "memory://localhost/"
CELERY_BROKER_TRANSPORT_OPTIONS = (
    {"socket_connect_timeout": 3, "socket_timeout": 10} if REDIS_URL else {"polling_interval": 0.02}
)
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
CELERY_TASK_IGNORE_RESULT = True
CELERY_TASK_PUBLISH_RETRY = False  # The dispatcher publishes again whatever no worker claims.
CELERY_WORKER_ENABLE_REMOTE_CONTROL = False
WORKER_THREADS = env.int("WORKER_THREADS", 1200)
WORKER_LEASE_SECONDS = env.float("WORKER_LEASE_SECONDS", 15)
# Idempotent functions that the dispatcher runs in turn; each returns how many things it did.
CHORES = [
    "evaluations.grading.grade_waiting_attempts",
    "evaluations.judging.count_votes",
    "evaluations.proofs.trials.read_replies",
    "evaluations.chats.read_ended_calls",
    "reviews.ai_review.read_replies",
    "reviews.evidence.examine_quiet_questions",
]

# These may wait on something slow, so they have a thread to themselves.
SLOW_CHORES = ["reviews.notices.send_due_mail", "reviews.scripts.run_next_script"]
# Each command reads a script on standard input, and must be installed under /usr.
SCRIPT_LANGUAGES = {
    "python": ["python3", "-I", "-X", "int_max_str_digits=0", "-"],
    "gp": ["gp", "--quiet", "--fast", "-D", "parisizemax=512M", "-D", "nbthreads=1", "-D", "recover=0"],
    **env.json("SCRIPT_LANGUAGES", {}),
}
for _command in SCRIPT_LANGUAGES.values():
    if not (_command and isinstance(_command, list) and all(isinstance(word, str) for word in _command)):
        raise ValueError("A command is a list of words.")
CHECKERS = {name: env.str(name.upper(), "") for name in ("lean", "lean_project", "hol_light", "coq")}
CHECKER_THREADS = env.int("CHECKER_THREADS", 2)

# The cache counts requests against their limits. With Redis, all web processes share the counts.
CACHES = {
    "default": {
        "BACKEND": "problembook.shared_cache.SharedCache" if REDIS_URL else "problembook.limits.LocalCache",
        "LOCATION": REDIS_URL,
        "KEY_PREFIX": f"problembook-{_site}",
    }
}

# Mail

SENDS_MAIL = bool(env.str("MAIL_URL", ""))
if SENDS_MAIL:
    if not SITE_URL:
        raise ImproperlyConfigured("Mail carries links, so PROBLEMBOOK_MAIL_URL needs PROBLEMBOOK_URL too.")
    globals().update(env.email_url("MAIL_URL"))
    DEFAULT_FROM_EMAIL = env.str("MAIL_FROM", f"problembook@{urlsplit(SITE_URL).hostname}")
EMAIL_TIMEOUT = 20

# Pages

_installed_templates = PACKAGE / "templates"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [_installed_templates if _installed_templates.is_dir() else PACKAGE.parents[1] / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "builtins": ["problembook.templatetags.pages", "django.contrib.humanize.templatetags.humanize"],
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "problembook.pages.site_context",
            ],
        },
    }
]
QUESTION_FILTER = "reviews.filters.QuestionFilter"  # The highest app's, which extends the others.
AUDIT_SUBJECTS = "reviews.audit_subjects.subjects_for"
PERSONAL_DATA = "reviews.personal_data.everything_of"
FORM_RENDERER = "problembook.forms.Renderer"
STATIC_URL = "static/"
WHITENOISE_USE_FINDERS = True  # Serves from the installed packages, so there is no collectstatic step.
CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": ["'none'"],
        **{f"{kind}-src": ["'self'"] for kind in ("script", "style", "font", "connect")},
        "img-src": ["'self'", "data:"],
        "base-uri": ["'none'"],
        "form-action": ["'self'"],
        "frame-ancestors": ["'none'"],
        "object-src": ["'none'"],
    }
}

# Accounts

AUTH_USER_MODEL = "accounts.User"
AUTHENTICATION_BACKENDS = ["allauth.account.auth_backends.AuthenticationBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("MinimumLength", "CommonPassword", "NumericPassword")
]
LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = "home"
ACCOUNT_ADAPTER = "problembook.accounts.adapter.AccountAdapter"
ACCOUNT_SIGNUP_FORM_CLASS = "problembook.accounts.forms.SignupForm"
ACCOUNT_LOGIN_METHODS = {"email"}
ACCOUNT_SIGNUP_FIELDS = ["email*", "password1*"]
ACCOUNT_USER_MODEL_USERNAME_FIELD = None
ACCOUNT_EMAIL_VERIFICATION = "none"
ACCOUNT_PREVENT_ENUMERATION = False  # That needs mail, and only the invited can sign up.
ACCOUNT_SESSION_REMEMBER = True
ACCOUNT_REAUTHENTICATION_REQUIRED = True
ACCOUNT_FORMS = {
    "reset_password": "problembook.accounts.passwords.ForgottenForm",
    "user_token": "problembook.accounts.passwords.LinkForm",
}
# A whole workshop shares one address. The periods are those that problembook.limits tells people to wait.
ACCOUNT_RATE_LIMITS = {
    "signup": "200/m/ip",
    "login": "200/m/ip",
    "login_failed": "100/m/ip,5/5m/key",
    "reset_password": "20/m/ip,2/m/key",
}

MFA_ADAPTER = "problembook.accounts.two_factor.TwoFactorAdapter"
MFA_ALLOW_UNVERIFIED_EMAIL = True  # A site need not have mail.
MFA_TOTP_ISSUER = f"Problembook {urlsplit(SITE_URL).hostname or ''}".strip()
MFA_TOTP_TOLERANCE = 1  # For clocks that are half a minute out.

SOCIALACCOUNT_ADAPTER = "problembook.accounts.connections.ConnectionAdapter"
SOCIALACCOUNT_AUTO_SIGNUP = False
SOCIALACCOUNT_EMAIL_AUTHENTICATION = False  # A matching mail address never opens an account.
SOCIALACCOUNT_REAUTHENTICATION_REQUIRED = False  # It is asked for before the trip to the provider.
SOCIALACCOUNT_PROVIDERS = {"openid_connect": {"APPS": configured_providers(env)}}
if SOCIALACCOUNT_PROVIDERS["openid_connect"]["APPS"]:
    INSTALLED_APPS.append("allauth.socialaccount.providers.openid_connect")

# API

API_REQUESTS_PER_MINUTE = env.int("API_REQUESTS_PER_MINUTE", 6000)
REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": [
        "problembook.accounts.tokens.TokenAuthentication",
        "rest_framework.authentication.SessionAuthentication",
    ],
    "DEFAULT_PERMISSION_CLASSES": ["rest_framework.permissions.IsAuthenticated"],
    "DEFAULT_THROTTLE_CLASSES": ["problembook.accounts.tokens.ApiThrottle"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_PARSER_CLASSES": ["problembook.api.TextualJSONParser"],
    "DEFAULT_FILTER_BACKENDS": ["django_filters.rest_framework.DjangoFilterBackend"],
    "DEFAULT_PAGINATION_CLASS": "rest_framework.pagination.PageNumberPagination",
    "PAGE_SIZE": 100,
    "DEFAULT_SCHEMA_CLASS": "problembook.api_schema.TitledSchema",
    "DEFAULT_METADATA_CLASS": None,  # The schema describes the API, and OPTIONS does not.
    "EXCEPTION_HANDLER": "problembook.api.handle_exception",
}
SPECTACULAR_SETTINGS = {
    "TITLE": "Problembook API",
    "DESCRIPTION": "Make a token on [your account page](/account/), and send `Authorization: Bearer TOKEN`.",
    "VERSION": version("problembook"),
    "SCHEMA_PATH_PREFIX": r"/api/v1(/projects/\{project\}(?=/\w))?",
    "COMPONENT_SPLIT_REQUEST": True,
    "SERVE_INCLUDE_SCHEMA": False,
    "SWAGGER_UI_DIST": "SIDECAR",
    "SWAGGER_UI_FAVICON_HREF": "SIDECAR",
    "ENUM_NAME_OVERRIDES": {
        "QuestionState": "questions.models.State",
        "StageState": "evaluations.models.Stage.State",
        "AttemptStatus": "evaluations.models.Attempt.Status",
        "QuestionKind": "questions.models.Kind",
        "DecisionEnum": ["correct", "incorrect"],
        "FindingStatus": "reviews.models.Finding.Status",
    },
}
