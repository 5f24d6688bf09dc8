"""The themes of the coach's reasons. Their codes are public, and stay as they are."""

from games.rules.events import Json

# Each theme, and the cases of `reasons` that come under it.
THEMES = {
    "go_out": ("out_now", "out_next", "out_likely"),
    "block": ("block_with_set", "block_with_single", "block_high"),
    "top_card": ("keep_top_card",),
    "take_the_lead": ("take_lead",),
    "keep_sets": ("keep_set",),
    "split_a_set": ("split_set",),
    "shed": ("shed",),
    "lead_low": ("lead_low",),
    "save_high_cards": ("cheaper", "save_until_safe", "save_high"),
    "plan_the_order": ("way_back", "worst_last"),
    "exchange": ("give_no_set", "give_low"),
    "other": ("other", "only_move"),
}


def theme_of(reason: Json) -> str:
    if reason["case"] == "other" and reason.get("forced"):
        return "go_out"
    return next(theme for theme, cases in THEMES.items() if reason["case"] in cases)
