import uuid

import django.core.validators
import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

import evaluations.models.stages


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("projects", "0001_initial"),
        ("questions", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="NewVerdicts",
            fields=[
                (
                    "question",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="+",
                        serialize=False,
                        to="questions.question",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Prompt",
            fields=[
                ("digest", models.CharField(max_length=64, primary_key=True, serialize=False)),
                ("text", models.TextField()),
                (
                    "history",
                    models.JSONField(
                        default=list, help_text="A chat's earlier messages, by user and model in turn."
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Response",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("text", models.TextField(blank=True)),
                ("reasoning", models.TextField(blank=True)),
            ],
        ),
        migrations.CreateModel(
            name="Attempt",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("statement_hash", models.CharField(max_length=64)),
                (
                    "origin",
                    models.CharField(
                        choices=[
                            ("screening", "screening"),
                            ("stage", "run here"),
                            ("imported", "imported from a file"),
                            ("pasted", "pasted by hand"),
                        ],
                        max_length=20,
                    ),
                ),
                (
                    "carried_over",
                    models.BooleanField(
                        default=False, help_text="It stands although a typo was mended since."
                    ),
                ),
                (
                    "import_digest",
                    models.CharField(blank=True, help_text="Recognises a row imported again.", max_length=64),
                ),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("pending", "waiting"),
                            ("answered", "answered"),
                            ("unanswered", "unanswered"),
                            ("failed", "failed"),
                            ("interrupted", "interrupted, possibly billed"),
                            ("cancelled", "cancelled"),
                        ],
                        default="pending",
                        max_length=20,
                    ),
                ),
                (
                    "silence",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("gave-up", "gave up"),
                            ("refused", "refused"),
                            ("cut-off", "cut off"),
                            ("empty", "empty reply"),
                        ],
                        help_text="Why it is unanswered.",
                        max_length=20,
                    ),
                ),
                ("error", models.TextField(blank=True)),
                ("input_tokens", models.PositiveBigIntegerField(null=True)),
                ("output_tokens", models.PositiveBigIntegerField(null=True)),
                ("needs_grading", models.BooleanField(default=False)),
                ("answer", models.TextField(blank=True)),
                (
                    "answer_key",
                    models.CharField(blank=True, help_text="Shared by equal answers.", max_length=64),
                ),
                (
                    "outcome",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("correct", "correct"),
                            ("incorrect", "incorrect"),
                            ("undecided", "undecided"),
                        ],
                        help_text="Blank unless answered.",
                        max_length=20,
                    ),
                ),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                (
                    "question",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="attempts",
                        to="questions.question",
                    ),
                ),
                (
                    "revision",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="questions.revision",
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="AnswerGroup",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("statement_hash", models.CharField(max_length=64)),
                ("reference_hash", models.CharField(max_length=64)),
                ("key", models.CharField(max_length=64)),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("judging", "Judging"),
                            ("needs-person", "Needs Person"),
                            ("decided", "Decided"),
                        ],
                        db_index=True,
                        default="needs-person",
                        max_length=20,
                    ),
                ),
                ("why_open", models.TextField(blank=True)),
                ("appeal", models.TextField(blank=True)),
                (
                    "outcome",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("correct", "correct"),
                            ("incorrect", "incorrect"),
                            ("undecided", "undecided"),
                        ],
                        max_length=20,
                    ),
                ),
                ("reason", models.TextField(blank=True)),
                (
                    "grader",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("rule", "rules"),
                            ("judge", "judge models"),
                            ("person", "a person"),
                            ("imported", "the imported file"),
                        ],
                        max_length=20,
                    ),
                ),
                ("grader_version", models.CharField(blank=True, max_length=50)),
                ("decided_by_author", models.BooleanField(default=False)),
                (
                    "decided_by",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "question",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="answer_groups",
                        to="questions.question",
                    ),
                ),
                (
                    "revision",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="+", to="questions.revision"
                    ),
                ),
                (
                    "example",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="evaluations.attempt",
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="Chat",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("title", models.CharField(max_length=700)),
                (
                    "context",
                    models.TextField(
                        blank=True, help_text="The question or attempt, sent ahead of the first message."
                    ),
                ),
                ("macros", models.TextField(blank=True)),
                ("shared", models.BooleanField(default=False)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                (
                    "about",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="questions.question",
                    ),
                ),
                (
                    "attached_to",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="chats",
                        to="questions.question",
                    ),
                ),
                (
                    "owner",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="chats",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "project",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="chats",
                        to="projects.project",
                    ),
                ),
            ],
            options={
                "ordering": ["-id"],
            },
        ),
        migrations.CreateModel(
            name="ChatComment",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("text", models.TextField(max_length=10000)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                (
                    "author",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "chat",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="comments",
                        to="evaluations.chat",
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="Configuration",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "provider",
                    models.CharField(
                        choices=[
                            ("openai", "OpenAI"),
                            ("anthropic", "Anthropic"),
                            ("gemini", "Gemini"),
                            ("openai-compatible", "OpenAI-compatible"),
                            ("simulated", "Simulated"),
                            ("external", "Run elsewhere"),
                        ],
                        max_length=20,
                    ),
                ),
                ("model_id", models.CharField(max_length=200)),
                ("effort", models.CharField(blank=True, max_length=20)),
                ("max_tokens", models.PositiveIntegerField()),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(
                        fields=("provider", "model_id", "effort", "max_tokens"),
                        name="one_row_per_configuration",
                    )
                ],
            },
        ),
        migrations.AddField(
            model_name="attempt",
            name="configuration",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="evaluations.configuration",
            ),
        ),
        migrations.CreateModel(
            name="Destination",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("address", models.CharField(max_length=300)),
                (
                    "no_training",
                    models.BooleanField(default=False, help_text="As an organiser has declared."),
                ),
                ("agreed", models.ManyToManyField(related_name="+", to=settings.AUTH_USER_MODEL)),
                (
                    "project",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="destinations",
                        to="projects.project",
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="Model",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "name",
                    models.CharField(
                        max_length=100,
                        validators=[
                            django.core.validators.RegexValidator(
                                ",", "Leave out commas.", inverse_match=True
                            )
                        ],
                    ),
                ),
                (
                    "provider",
                    models.CharField(
                        choices=[
                            ("openai", "OpenAI"),
                            ("anthropic", "Anthropic"),
                            ("gemini", "Gemini"),
                            ("openai-compatible", "OpenAI-compatible"),
                            ("simulated", "Simulated"),
                            ("external", "Run elsewhere"),
                        ],
                        max_length=20,
                    ),
                ),
                ("model_id", models.CharField(max_length=200, verbose_name="model id")),
                ("base_url", models.CharField(blank=True, max_length=300, verbose_name="address")),
                (
                    "api_key_env",
                    models.CharField(
                        blank=True,
                        max_length=100,
                        validators=[
                            django.core.validators.RegexValidator(
                                "^[A-Z_][A-Z0-9_]*\\Z", "Give the variable's name in capitals, not the key."
                            )
                        ],
                        verbose_name="key variable",
                    ),
                ),
                ("encrypted_key", models.TextField(blank=True, editable=False)),
                ("effort", models.CharField(blank=True, max_length=20)),
                (
                    "max_tokens",
                    models.PositiveIntegerField(
                        default=32000,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(10000000),
                        ],
                        verbose_name="token limit",
                    ),
                ),
                ("input_price", models.PositiveBigIntegerField(blank=True, null=True)),
                ("output_price", models.PositiveBigIntegerField(blank=True, null=True)),
                (
                    "concurrency",
                    models.PositiveIntegerField(
                        default=8,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(10000),
                        ],
                    ),
                ),
                ("paused_because", models.TextField(blank=True, editable=False)),
                ("resumes_at", models.DateTimeField(editable=False, null=True)),
                ("failures_in_a_row", models.PositiveIntegerField(default=0, editable=False)),
                ("extra_input_tokens", models.PositiveBigIntegerField(default=0, editable=False)),
                ("extra_output_tokens", models.PositiveBigIntegerField(default=0, editable=False)),
                ("resting_until", models.DateTimeField(editable=False, null=True)),
                ("throttle", models.PositiveIntegerField(editable=False, null=True)),
                ("throttled_at", models.DateTimeField(editable=False, null=True)),
                (
                    "project",
                    models.ForeignKey(
                        blank=True,
                        help_text="Set if it is run elsewhere.",
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="projects.project",
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="Lineup",
            fields=[
                (
                    "project",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="lineup",
                        serialize=False,
                        to="projects.project",
                    ),
                ),
                ("wrong_needed", models.PositiveSmallIntegerField(default=2)),
                (
                    "votes",
                    models.PositiveSmallIntegerField(
                        default=1,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(9),
                        ],
                    ),
                ),
                ("chat_models", models.ManyToManyField(blank=True, related_name="+", to="evaluations.model")),
                (
                    "judge_models",
                    models.ManyToManyField(blank=True, related_name="+", to="evaluations.model"),
                ),
                (
                    "review_models",
                    models.ManyToManyField(blank=True, related_name="+", to="evaluations.model"),
                ),
                (
                    "screening_models",
                    models.ManyToManyField(blank=True, related_name="+", to="evaluations.model"),
                ),
            ],
        ),
        migrations.AddField(
            model_name="attempt",
            name="model",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT, related_name="attempts", to="evaluations.model"
            ),
        ),
        migrations.AddField(
            model_name="attempt",
            name="prompt",
            field=models.ForeignKey(
                db_index=False,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="evaluations.prompt",
            ),
        ),
        migrations.CreateModel(
            name="RemoteJob",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("is_batch", models.BooleanField()),
                ("provider_id", models.CharField(blank=True, max_length=500)),
                ("poll_at", models.DateTimeField(db_index=True, null=True)),
                ("times_missing", models.PositiveSmallIntegerField(default=0)),
                ("cancel_wanted", models.BooleanField(default=False)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                (
                    "model",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="+", to="evaluations.model"
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="attempt",
            name="response",
            field=models.ForeignKey(
                db_index=False,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="evaluations.response",
            ),
        ),
        migrations.CreateModel(
            name="ScreeningWaiver",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("statement_hash", models.CharField(max_length=64)),
                ("reason", models.CharField(max_length=300)),
                (
                    "granted_by",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "question",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="waivers",
                        to="questions.question",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Stage",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=100)),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("planned", "planned"),
                            ("pilot", "pilot"),
                            ("started", "started"),
                            ("cancelled", "cancelled"),
                        ],
                        default="planned",
                        max_length=20,
                    ),
                ),
                ("paused", models.BooleanField(default=False)),
                (
                    "runs",
                    models.PositiveIntegerField(
                        default=1,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(1000),
                        ],
                    ),
                ),
                ("only_unsolved", models.BooleanField(default=False)),
                ("reuse_screening", models.BooleanField(default=False)),
                (
                    "template",
                    models.TextField(
                        default="Solve this mathematics problem.\n\n{statement}\n\nEnd your reply with your final answer in \\boxed{}, in exact form unless the problem asks otherwise.",
                        max_length=10000,
                        validators=[evaluations.models.stages.has_placeholder],
                        verbose_name="prompt",
                    ),
                ),
                ("effort", models.CharField(blank=True, max_length=20)),
                (
                    "max_tokens",
                    models.PositiveIntegerField(
                        blank=True,
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(10000000),
                        ],
                        verbose_name="token limit",
                    ),
                ),
                ("batch", models.BooleanField(default=False)),
                ("resend_interrupted", models.BooleanField(default=False)),
                ("cut_offs_accepted", models.BooleanField(default=False)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                (
                    "picked",
                    models.ManyToManyField(
                        help_text="The unsolved, when it was created.",
                        related_name="+",
                        to="questions.question",
                    ),
                ),
                (
                    "project",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="stages",
                        to="projects.project",
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="Slot",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("run", models.PositiveIntegerField()),
                (
                    "attempt",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="slot",
                        to="evaluations.attempt",
                    ),
                ),
                (
                    "model",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="+", to="evaluations.model"
                    ),
                ),
                (
                    "question",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="slots",
                        to="questions.question",
                    ),
                ),
                (
                    "stage",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="slots",
                        to="evaluations.stage",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Entrant",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "configuration",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="evaluations.configuration",
                    ),
                ),
                (
                    "model",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="entrants",
                        to="evaluations.model",
                    ),
                ),
                (
                    "stage",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="entrants",
                        to="evaluations.stage",
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="Call",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "purpose",
                    models.CharField(
                        choices=[
                            ("attempt", "Attempt"),
                            ("judge", "Judge"),
                            ("review", "Review"),
                            ("chat", "Chat"),
                            ("test", "Test"),
                        ],
                        max_length=20,
                    ),
                ),
                ("prompt_bytes", models.PositiveIntegerField()),
                (
                    "tries",
                    models.PositiveSmallIntegerField(
                        default=0, help_text="Tries in a row that led to this one."
                    ),
                ),
                ("server_errors", models.PositiveSmallIntegerField(default=0)),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("queued", "queued"),
                            ("held", "held"),
                            ("reserved", "about to be sent"),
                            ("sending", "thinking"),
                            ("remote", "running at the provider"),
                            ("done", "done"),
                            ("failed", "failed"),
                            ("interrupted", "interrupted, possibly billed"),
                            ("cancelled", "cancelled"),
                        ],
                        default="queued",
                        max_length=20,
                    ),
                ),
                (
                    "hold",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("project-budget", "the project's budget cannot cover another call's worst case"),
                            ("stage-budget", "the stage's budget cannot cover another call's worst case"),
                            ("credit", "the personal credit left is too low; an organiser can grant more"),
                            ("consent", "an author has not yet agreed to this provider"),
                            ("cut-offs", "the model is often cut off by its token limit"),
                        ],
                        max_length=20,
                    ),
                ),
                ("not_before", models.DateTimeField(null=True)),
                ("worker", models.UUIDField(null=True)),
                ("address", models.CharField(blank=True, max_length=300)),
                ("reserved_at", models.DateTimeField(null=True)),
                ("sent_at", models.DateTimeField(null=True)),
                ("finished_at", models.DateTimeField(null=True)),
                ("input_price", models.PositiveBigIntegerField(default=0)),
                ("output_price", models.PositiveBigIntegerField(default=0)),
                ("reserved", models.PositiveBigIntegerField(default=0)),
                ("cost", models.PositiveBigIntegerField(default=0)),
                ("input_tokens", models.PositiveBigIntegerField(null=True)),
                ("output_tokens", models.PositiveBigIntegerField(null=True)),
                ("reasoning_tokens", models.PositiveBigIntegerField(null=True)),
                ("stop", models.CharField(blank=True, max_length=20)),
                ("provider_id", models.TextField(blank=True)),
                ("served_model", models.TextField(blank=True)),
                ("fault", models.CharField(blank=True, max_length=20)),
                ("error", models.TextField(blank=True)),
                (
                    "unread",
                    models.BooleanField(default=False, help_text="Ended, and yet to be read by a chore."),
                ),
                (
                    "attempt",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="calls",
                        to="evaluations.attempt",
                    ),
                ),
                (
                    "payer",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "project",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="calls",
                        to="projects.project",
                    ),
                ),
                (
                    "question",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="calls",
                        to="questions.question",
                    ),
                ),
                (
                    "retry_of",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="retries",
                        to="evaluations.call",
                    ),
                ),
                (
                    "configuration",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="evaluations.configuration",
                    ),
                ),
                (
                    "model",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="calls",
                        to="evaluations.model",
                    ),
                ),
                (
                    "prompt",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="evaluations.prompt",
                    ),
                ),
                (
                    "job",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="calls",
                        to="evaluations.remotejob",
                    ),
                ),
                (
                    "response",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="evaluations.response",
                    ),
                ),
                (
                    "stage",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="calls",
                        to="evaluations.stage",
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="Budget",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("cap", models.PositiveBigIntegerField(null=True)),
                ("spent", models.BigIntegerField(default=0)),
                (
                    "person",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "project",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="budgets",
                        to="projects.project",
                    ),
                ),
                (
                    "stage",
                    models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="budget",
                        to="evaluations.stage",
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="attempt",
            name="stage",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="attempts",
                to="evaluations.stage",
            ),
        ),
        migrations.CreateModel(
            name="Turn",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("text", models.TextField(max_length=50000)),
                (
                    "chat",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="turns",
                        to="evaluations.chat",
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="ChatReply",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("text", models.TextField(blank=True)),
                ("reasoning", models.TextField(blank=True)),
                (
                    "version",
                    models.PositiveIntegerField(default=0, help_text="Grows with each change, for polling."),
                ),
                ("ended", models.BooleanField(default=False)),
                ("stopped", models.BooleanField(default=False)),
                ("trouble", models.TextField(blank=True)),
                ("cost", models.PositiveBigIntegerField(default=0)),
                (
                    "first_call",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="chat_reply",
                        to="evaluations.call",
                    ),
                ),
                (
                    "model",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="+", to="evaluations.model"
                    ),
                ),
                (
                    "turn",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="replies",
                        to="evaluations.turn",
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="Verdict",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "outcome",
                    models.CharField(
                        choices=[
                            ("correct", "correct"),
                            ("incorrect", "incorrect"),
                            ("undecided", "undecided"),
                        ],
                        max_length=20,
                    ),
                ),
                ("reason", models.TextField(blank=True)),
                (
                    "grader",
                    models.CharField(
                        choices=[
                            ("rule", "rules"),
                            ("judge", "judge models"),
                            ("person", "a person"),
                            ("imported", "the imported file"),
                        ],
                        max_length=20,
                    ),
                ),
                ("grader_version", models.CharField(blank=True, max_length=50)),
                ("reference_hash", models.CharField(max_length=64)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                (
                    "attempt",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="verdicts",
                        to="evaluations.attempt",
                    ),
                ),
                (
                    "decided_by",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="AuditCheck",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "outcome",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("correct", "correct"),
                            ("incorrect", "incorrect"),
                            ("undecided", "undecided"),
                        ],
                        max_length=20,
                    ),
                ),
                (
                    "checked_by",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "verdict",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="audit",
                        to="evaluations.verdict",
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.AddField(
            model_name="attempt",
            name="verdict",
            field=models.ForeignKey(
                db_index=False,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="evaluations.verdict",
            ),
        ),
        migrations.CreateModel(
            name="Vote",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "seal",
                    models.CharField(help_text="A secret that the judged text cannot know.", max_length=32),
                ),
                (
                    "outcome",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("correct", "correct"),
                            ("incorrect", "incorrect"),
                            ("undecided", "undecided"),
                        ],
                        max_length=20,
                    ),
                ),
                ("reason", models.TextField(blank=True)),
                (
                    "call",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="vote",
                        to="evaluations.call",
                    ),
                ),
                (
                    "group",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="votes",
                        to="evaluations.answergroup",
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="Worker",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, primary_key=True, serialize=False)),
                ("seen_at", models.DateTimeField()),
                ("dispatches", models.BooleanField(default=False)),
                ("draining", models.BooleanField(default=False)),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(
                        condition=models.Q(("dispatches", True)),
                        fields=("dispatches",),
                        name="one_dispatcher",
                    )
                ],
            },
        ),
        migrations.AddConstraint(
            model_name="answergroup",
            constraint=models.UniqueConstraint(
                fields=("question", "statement_hash", "reference_hash", "key"), name="one_group_per_answer"
            ),
        ),
        migrations.AddConstraint(
            model_name="destination",
            constraint=models.UniqueConstraint(
                fields=("project", "address"), name="one_destination_per_address"
            ),
        ),
        migrations.AddConstraint(
            model_name="model",
            constraint=models.UniqueConstraint(
                condition=models.Q(("project", None)),
                fields=("name",),
                name="one_site_model_per_name",
                violation_error_message="A model with this name exists already.",
            ),
        ),
        migrations.AddConstraint(
            model_name="model",
            constraint=models.UniqueConstraint(
                fields=("project", "name"), name="one_external_model_per_name"
            ),
        ),
        migrations.AddConstraint(
            model_name="stage",
            constraint=models.UniqueConstraint(
                fields=("project", "name"),
                name="one_stage_per_name",
                violation_error_message="The project has a stage with this name already.",
            ),
        ),
        migrations.AddConstraint(
            model_name="slot",
            constraint=models.UniqueConstraint(
                fields=("stage", "question", "model", "run"), name="one_slot_per_run"
            ),
        ),
        migrations.AddConstraint(
            model_name="entrant",
            constraint=models.UniqueConstraint(fields=("stage", "model"), name="one_entry_per_model"),
        ),
        migrations.AddIndex(
            model_name="call",
            index=models.Index(fields=["state", "model", "stage", "purpose", "id"], name="calls_in_line"),
        ),
        migrations.AddIndex(
            model_name="call",
            index=models.Index(
                condition=models.Q(("unread", True)), fields=["purpose"], name="calls_to_read"
            ),
        ),
        migrations.AddConstraint(
            model_name="budget",
            constraint=models.UniqueConstraint(fields=("project", "person"), name="one_credit_per_person"),
        ),
        migrations.AddConstraint(
            model_name="budget",
            constraint=models.UniqueConstraint(
                condition=models.Q(("person", None), ("stage", None)),
                fields=("project",),
                name="one_budget_per_project",
            ),
        ),
        migrations.AddIndex(
            model_name="attempt",
            index=models.Index(
                condition=models.Q(("needs_grading", True)), fields=["id"], name="attempts_to_grade"
            ),
        ),
        migrations.AddConstraint(
            model_name="attempt",
            constraint=models.UniqueConstraint(
                condition=models.Q(("origin", "screening")),
                fields=("question", "statement_hash", "model"),
                name="one_screening_per_statement",
            ),
        ),
    ]
