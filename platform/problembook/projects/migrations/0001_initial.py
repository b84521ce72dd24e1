import uuid

import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Project",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=150)),
                (
                    "slug",
                    models.SlugField(
                        help_text="Used in addresses and on the command line.",
                        unique=True,
                        verbose_name="short name",
                    ),
                ),
                (
                    "guidelines",
                    models.TextField(
                        blank=True,
                        default="- The question has **one** well-defined answer, which cannot be guessed.\n- It stands alone: a solver cannot open links, papers or a computer algebra system.\n- It is hard because of the mathematics, and not because of a long computation.\n- Its solution rests on known results. Open problems do not belong here.",
                        help_text="What makes a good question. Contributors and the reviewing model read this.",
                        max_length=20000,
                    ),
                ),
                (
                    "macros",
                    models.TextField(
                        blank=True,
                        help_text="A LaTeX preamble for every question. A question picks up changes with its next revision.",
                        max_length=50000,
                        verbose_name="shared macros",
                    ),
                ),
                (
                    "terms",
                    models.TextField(
                        default="- **Licence.** Accepted questions, with their answers and solutions, may be published under CC BY 4.0.\n- **Credit.** You are credited under the name that you give.\n- **If you leave,** your submitted questions, reviews and comments stay with the project. You can withdraw a question until it is published.",
                        help_text="People agree to these on joining, and are asked again if they change.",
                        max_length=20000,
                    ),
                ),
                (
                    "deadline",
                    models.DateTimeField(
                        blank=True, help_text="After it, only organisers can submit.", null=True
                    ),
                ),
                (
                    "members_see_answers",
                    models.BooleanField(
                        default=True,
                        verbose_name="contributors see each other's answers, solutions and attempts",
                    ),
                ),
                (
                    "blind_review",
                    models.BooleanField(
                        default=True, verbose_name="peer reviewers try a question before they see its answer"
                    ),
                ),
                (
                    "anonymous_review",
                    models.BooleanField(
                        default=False,
                        verbose_name="hide authors' and reviewers' names from all but organisers during review",
                    ),
                ),
                (
                    "goal",
                    models.PositiveIntegerField(
                        default=100, help_text="The number of questions that you hope for."
                    ),
                ),
                (
                    "is_practice",
                    models.BooleanField(
                        default=False,
                        help_text="Only a practice project can use simulated models. This cannot be changed later.",
                        verbose_name="practice project",
                    ),
                ),
                ("created_at", models.DateTimeField(auto_now_add=True)),
            ],
            options={
                "ordering": ["name", "id"],
            },
        ),
        migrations.CreateModel(
            name="Invitation",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, primary_key=True, serialize=False)),
                (
                    "role",
                    models.CharField(
                        choices=[
                            ("contributor", "Contributor"),
                            ("reviewer", "Reviewer"),
                            ("organiser", "Organiser"),
                        ],
                        default="contributor",
                        max_length=20,
                    ),
                ),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                ("expires_at", models.DateTimeField()),
                ("revoked_at", models.DateTimeField(null=True)),
                ("on_board", models.BooleanField(default=False)),
                (
                    "created_by",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "project",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="invitations",
                        to="projects.project",
                    ),
                ),
            ],
            options={
                "ordering": ["expires_at"],
            },
        ),
        migrations.CreateModel(
            name="Event",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("kind", models.CharField(max_length=50)),
                ("subject", models.CharField(db_index=True, max_length=100)),
                ("details", models.JSONField(default=dict)),
                ("at", models.DateTimeField(auto_now_add=True)),
                (
                    "actor",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "project",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="events",
                        to="projects.project",
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="Member",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "role",
                    models.CharField(
                        choices=[
                            ("contributor", "Contributor"),
                            ("reviewer", "Reviewer"),
                            ("organiser", "Organiser"),
                        ],
                        max_length=20,
                    ),
                ),
                (
                    "terms",
                    models.TextField(
                        blank=True, help_text="The project's terms, as the member agreed to them."
                    ),
                ),
                (
                    "trusts_no_training",
                    models.BooleanField(
                        default=False, help_text="Agrees to any provider declared not to train."
                    ),
                ),
                ("subjects", models.JSONField(blank=True, default=list)),
                ("joined_at", models.DateTimeField(auto_now_add=True)),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="memberships",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "project",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="members",
                        to="projects.project",
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
                "constraints": [models.UniqueConstraint(fields=("project", "user"), name="one_membership")],
            },
        ),
    ]
