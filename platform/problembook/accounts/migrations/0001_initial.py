import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

import problembook.accounts.models


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="User",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("password", models.CharField(max_length=128, verbose_name="password")),
                ("last_login", models.DateTimeField(blank=True, null=True, verbose_name="last login")),
                ("email", models.EmailField(max_length=254, unique=True)),
                ("name", models.CharField(help_text="As you would sign a paper.", max_length=150)),
                ("affiliation", models.CharField(blank=True, max_length=200)),
                (
                    "orcid",
                    models.CharField(
                        blank=True,
                        help_text="Optional.",
                        max_length=19,
                        validators=[problembook.accounts.models.validate_orcid],
                        verbose_name="ORCID",
                    ),
                ),
                (
                    "mail",
                    models.CharField(
                        choices=[
                            ("at-once", "At once"),
                            ("digest", "As a digest each morning"),
                            ("never", "Never"),
                        ],
                        default="digest",
                        max_length=10,
                        verbose_name="mail about what needs you",
                    ),
                ),
                ("is_active", models.BooleanField(default=True)),
                (
                    "is_administrator",
                    models.BooleanField(
                        default=False, help_text="Creates projects, and sets the site's models and keys."
                    ),
                ),
                ("joined_at", models.DateTimeField(auto_now_add=True)),
            ],
            options={
                "ordering": ["name", "id"],
            },
        ),
        migrations.CreateModel(
            name="Token",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=100)),
                ("digest", models.CharField(max_length=64, unique=True)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="tokens",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
    ]
