import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

import questions.models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("projects", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Question",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "number",
                    models.PositiveIntegerField(help_text="Its place in the project, used in addresses."),
                ),
                (
                    "label",
                    models.CharField(
                        help_text="The id that files and commands use.", max_length=200, verbose_name="id"
                    ),
                ),
                ("kind", models.CharField(choices=[("answer", "Answer")], default="answer", max_length=20)),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("draft", "draft"),
                            ("submitted", "submitted"),
                            ("changes-requested", "changes requested"),
                            ("accepted", "accepted"),
                            ("rejected", "rejected"),
                            ("withdrawn", "withdrawn"),
                        ],
                        default="draft",
                        max_length=20,
                    ),
                ),
                (
                    "credited",
                    models.JSONField(
                        blank=True, default=list, help_text="Names of authors with no account here."
                    ),
                ),
                (
                    "submitted_revision",
                    models.PositiveIntegerField(
                        default=1, help_text="The number of the one first submitted."
                    ),
                ),
                (
                    "adopted_answer",
                    models.BooleanField(default=False, help_text="Its reference was taken from the models."),
                ),
                (
                    "sketch",
                    models.BinaryField(
                        default=b"", help_text="Of the statement shown, to find near-duplicates."
                    ),
                ),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                ("authors", models.ManyToManyField(related_name="questions", to=settings.AUTH_USER_MODEL)),
                (
                    "project",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="questions",
                        to="projects.project",
                    ),
                ),
            ],
            options={
                "ordering": ["number"],
            },
        ),
        migrations.CreateModel(
            name="WorkingCopy",
            fields=[
                ("title", models.CharField(blank=True, max_length=200)),
                ("statement", models.TextField(blank=True, max_length=50000)),
                ("answer", models.TextField(blank=True, max_length=20000, verbose_name="reference answer")),
                (
                    "answer_type",
                    models.CharField(blank=True, choices=questions.models.answer_types, max_length=30),
                ),
                ("variables", models.CharField(blank=True, max_length=500)),
                ("tolerance", models.CharField(blank=True, max_length=50)),
                ("also_accept", models.JSONField(blank=True, default=list)),
                ("solution", models.TextField(blank=True, max_length=200000, verbose_name="worked solution")),
                ("references", models.TextField(blank=True, max_length=20000)),
                ("macros", models.TextField(blank=True, max_length=100000)),
                ("script", models.TextField(blank=True, max_length=50000)),
                (
                    "script_language",
                    models.CharField(blank=True, help_text="Python, if empty.", max_length=30),
                ),
                ("tags", models.JSONField(blank=True, default=list, verbose_name="subjects")),
                (
                    "question",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="working_copy",
                        serialize=False,
                        to="questions.question",
                    ),
                ),
                ("version", models.PositiveIntegerField(default=1)),
                (
                    "tabs",
                    models.JSONField(
                        blank=True, default=dict, help_text="The browser tab that last saved each field."
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Revision",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("title", models.CharField(blank=True, max_length=200)),
                ("statement", models.TextField(blank=True, max_length=50000)),
                ("answer", models.TextField(blank=True, max_length=20000, verbose_name="reference answer")),
                (
                    "answer_type",
                    models.CharField(blank=True, choices=questions.models.answer_types, max_length=30),
                ),
                ("variables", models.CharField(blank=True, max_length=500)),
                ("tolerance", models.CharField(blank=True, max_length=50)),
                ("also_accept", models.JSONField(blank=True, default=list)),
                ("solution", models.TextField(blank=True, max_length=200000, verbose_name="worked solution")),
                ("references", models.TextField(blank=True, max_length=20000)),
                ("macros", models.TextField(blank=True, max_length=100000)),
                ("script", models.TextField(blank=True, max_length=50000)),
                (
                    "script_language",
                    models.CharField(blank=True, help_text="Python, if empty.", max_length=30),
                ),
                ("tags", models.JSONField(blank=True, default=list, verbose_name="subjects")),
                ("number", models.PositiveIntegerField()),
                ("project_macros", models.TextField(blank=True)),
                (
                    "posed",
                    models.TextField(
                        help_text="All that a solver sees: the statement and the macros that it uses."
                    ),
                ),
                (
                    "reference",
                    models.TextField(help_text="The answer as graders see it, with macros expanded."),
                ),
                ("statement_hash", models.CharField(max_length=64)),
                ("reference_hash", models.CharField(max_length=64)),
                ("note", models.CharField(blank=True, max_length=300)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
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
                    "question",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="revisions",
                        to="questions.question",
                    ),
                ),
            ],
            options={
                "ordering": ["number"],
            },
        ),
        migrations.AddField(
            model_name="question",
            name="revision",
            field=models.OneToOneField(
                null=True,
                on_delete=django.db.models.deletion.RESTRICT,
                related_name="+",
                to="questions.revision",
            ),
        ),
        migrations.CreateModel(
            name="Reader",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("blind", models.BooleanField()),
                (
                    "question",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="readers",
                        to="questions.question",
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("question", "user"), name="one_row_per_reader")
                ],
            },
        ),
        migrations.AddConstraint(
            model_name="revision",
            constraint=models.UniqueConstraint(fields=("question", "number"), name="one_revision_per_number"),
        ),
        migrations.AddConstraint(
            model_name="question",
            constraint=models.UniqueConstraint(fields=("project", "number"), name="one_question_per_number"),
        ),
        migrations.AddConstraint(
            model_name="question",
            constraint=models.UniqueConstraint(fields=("project", "label"), name="one_question_per_label"),
        ),
        migrations.AddConstraint(
            model_name="question",
            constraint=models.CheckConstraint(
                condition=models.Q(("state", "draft"), ("revision__isnull", False), _connector="OR"),
                name="only_drafts_lack_a_revision",
            ),
        ),
    ]
