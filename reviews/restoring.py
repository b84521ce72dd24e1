from typing import Any

from django.dispatch import receiver
from django.utils import timezone

from problembook.backups import restored
from reviews.models import Notice


@receiver(restored)
def drop_due_mail(**_: Any) -> list[str]:
    """What has fallen due since the backup, the site will have sent. The inbox still shows what is to do."""
    dropped = Notice.objects.filter(mail_at__lte=timezone.now()).update(mail_at=None)
    return [f"Notices whose mail was due, and is not sent again: {dropped:,}."] if dropped else []
