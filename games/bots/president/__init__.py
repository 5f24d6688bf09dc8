from games.bots.bot import Bot
from games.bots.president.easy import easy_move
from games.bots.president.flat import flat_move
from games.bots.president.hard import hard_move, hasty_move
from games.bots.president.luck import judge_deal
from games.bots.president.mistakes import has_choice, judge_move
from games.bots.review import Reviewer

BOTS: dict[str, Bot] = {
    "easy": easy_move,
    "hard": hard_move,
    "flat": flat_move,
    "hasty": hasty_move,
}
REVIEWER = Reviewer(has_choice=has_choice, judge_move=judge_move, judge_deal=judge_deal)
