from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import User, new_link_code
from games.matches.models import ID_LENGTH, new_match_id

LONGEST_NAME = 60
LONGEST_TEXT = 500


class Role(models.TextChoices):
    OWNER = "owner", _("Owner")
    ADMIN = "admin", _("Admin")
    MEMBER = "member", _("Member")
    ASKING = "asking", _("Asks to join")
    BANNED = "banned", _("Banned")


ADMINS = (Role.OWNER, Role.ADMIN)
MEMBERS = (*ADMINS, Role.MEMBER)


class ClubQuerySet(models.QuerySet["Club"]):
    def of(self, user_id: int | None) -> "ClubQuerySet":
        return self.filter(
            pk__in=Member.objects.admitted().filter(user__in=[user_id]).values("club")
        )

    def listed(self) -> "ClubQuerySet":
        return self.filter(closed_at=None).exclude(entry=Club.Entry.LINK)


class Club(models.Model):
    class Entry(models.TextChoices):
        OPEN = "open", _("Open to all")
        REQUEST = "request", _("By request")
        LINK = "link", _("Private, by link")

    id = models.CharField(primary_key=True, max_length=ID_LENGTH, default=new_match_id)
    name = models.CharField(_("Name"), max_length=LONGEST_NAME)
    description = models.CharField(_("Description"), max_length=LONGEST_TEXT, blank=True)
    # Who answers for each of those two.
    named_by = models.ForeignKey(User, models.PROTECT, null=True, blank=True, related_name="+")
    described_by = models.ForeignKey(User, models.PROTECT, null=True, blank=True, related_name="+")
    entry = models.CharField(_("Who may join"), max_length=8, choices=Entry, default=Entry.OPEN)
    code = models.CharField(max_length=32, default=new_link_code, editable=False)  # of its link
    created_at = models.DateTimeField(default=timezone.now)
    closed_at = models.DateTimeField(null=True, blank=True)  # the row stays, for its matches

    objects = ClubQuerySet.as_manager()

    class Meta:
        verbose_name = _("club")
        verbose_name_plural = _("clubs")

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("club", args=[self.id])

    @property
    def link(self) -> str:
        """Gives the address that lets in anyone who is not banned."""
        return reverse("club", args=[self.id], query={"code": self.code})

    @property
    def people(self) -> models.QuerySet[User]:
        return User.objects.filter(pk__in=self.members.admitted().values("user"), is_active=True)

    def words_by(self, author_id: int | None) -> list[str]:
        """Gives those of its name and description that this person wrote."""
        written = ((self.named_by_id, self.name), (self.described_by_id, self.description))
        return [text for by, text in written if by == author_id and text]

    def role_of(self, user_id: int | None) -> str | None:
        return self.members.filter(user__in=[user_id]).values_list("role", flat=True).first()


class MemberQuerySet(models.QuerySet["Member"]):
    def admitted(self) -> "MemberQuerySet":
        return self.filter(role__in=MEMBERS)

    def includes(self, club_id: str, user_id: int | None) -> bool:
        return self.admitted().filter(club=club_id, user__in=[user_id]).exists()


class Member(models.Model):
    """Also someone who only asks to be one, or who is banned."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="members", db_index=False)
    user = models.ForeignKey(User, models.CASCADE, related_name="memberships")
    role = models.CharField(max_length=8, choices=Role)
    joined_at = models.DateTimeField(default=timezone.now)

    objects = MemberQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["club", "user"], name="member_once"),
            models.UniqueConstraint(
                fields=["club"], condition=models.Q(role="owner"), name="one_owner_a_club"
            ),
        ]

    def __str__(self) -> str:
        return f"{self.user_id} in {self.club_id}"
