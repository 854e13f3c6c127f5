"""Every refusal in words: the cause, then the way out."""

from bot.games.game import AnyGame, Refusal
from bot.screens.game import Explanation, screens_of, title_of
from bot.screens.language import N_, _, all_of, any_of, from_to
from bot.screens.refusals import reading
from bot.screens.table import board
from bot.screens.table.players import name, person_name
from bot.screens.table.wording import wording_of
from bot.screens.text import channel_link, date_and_time, time_of_day
from bot.tables.refusals import Denied, Why

_DENIALS = {
    Why.NO_TABLE: N_(
        "There's no table here. Open one in a server's channel with `/satti new`, play `/solo`, "
        "or see `/help`."
    ),
    Why.NO_SEAT_ANYWHERE: N_(
        "You aren't playing at any table. Join one in a server, or play `/solo`."
    ),
    Why.NO_MATCH_ANYWHERE: N_(
        "You haven't played a match yet. Join a table in a server, or play `/solo`."
    ),
    Why.CHANNEL_TAKEN: N_(
        "This channel already has a table, so open yours in a thread or another channel. {way_in}"
    ),
    Why.ALREADY_SEATED: N_(
        "This channel already has a table, and you are at it. `/table` brings it into view."
    ),
    Why.TOO_MANY_TABLES: N_(
        "This server has {most} tables open, which is the limit. End one first."
    ),
    Why.TOO_MANY_SEATS: N_(
        "You are at {most} tables in this server, which is the limit. Leave one first: `/games` "
        "lists them."
    ),
    Why.WRONG_GAME: N_("This table is playing {title}. Use {commands}."),
    Why.NOT_STARTED: N_("The cards haven't been dealt yet. The host taps **Start**."),
    Why.ALREADY_STARTED: N_("This match has already started. Tap **My hand** to play."),
    Why.OVER: "{closed}",
    Why.PARKED: N_(
        "That match's saved moves are damaged, so it was set aside. You can open a new table."
    ),
    Why.FULL: N_("This game seats {most} at most. Open another table in a thread."),
    Why.TOO_FEW: N_("It takes {least} to play. Wait for someone, or tap **Add computer**."),
    Why.NO_COMPUTER: N_("There's no computer at this table."),
    Why.NO_FREE_SEAT: N_(
        "The match has started and every seat is taken. You can watch, and join the next one."
    ),
    Why.NOT_SEATED: N_("You don't have a seat at this table. {way_in}"),
    Why.NOTHING_TO_LEAVE: N_("You don't have a seat at this table, so there is nothing to leave."),
    Why.LAST_DEAL: N_("This is the last deal, so no seat will open. You can join the next match."),
    Why.SEATED_NEXT_DEAL: N_("You take over a seat at the next deal, if there is one."),
    Why.KICKED: N_("You were removed from this match. You can join the next one."),
    Why.NOT_A_PLAYER: N_("That person isn't at this table. Pick one of the players."),
    Why.ALREADY_HOST: N_("**{host}** is the host already. Pick another player."),
    Why.NOT_MY_MATCH: N_(
        "A rematch is for those who finished that match. Open a table with `/{game} new`."
    ),
    Why.NOT_THE_SAME: N_(
        "Its rematch has other rules or computers than that match had. Have a look in {channel}, "
        "and tap **Join** there to accept."
    ),
    Why.REMATCH_BEGUN: N_("Its rematch has begun without you. {way_in}"),
    Why.HOST_ONLY: N_("Only the host, **{host}**, can do that."),
    Why.HOST_OR_MODERATOR: N_("Only the host, **{host}**, or a moderator can do that."),
    Why.MODERATORS_ONLY: N_("There's no host until the next deal. Ask a moderator."),
    Why.MANAGERS_ONLY: N_(
        "A server's settings need **Manage Server**. Anyone can read its house rules with `/rules`."
    ),
    Why.OUT_OF_SPAN: N_("Nothing was changed: `{rule}` is from {least} to {most}, or 0 for none."),
    Why.RULE_GONE: N_("That menu is out of date. `/houserules show` has the choices."),
    Why.NOT_YOUR_TURN: N_("It isn't your turn. We're waiting for **{player}**."),
    Why.STALE: N_("That is out of date. Try the command again, or see `/help`."),
    Why.PAUSED: "{paused}",
    Why.OVERRULED: N_(
        "Another player has ended a pause in this deal, so you can't pause until the next deal."
    ),
    Why.NOT_PAUSED: N_("The match isn't paused."),
    Why.RESUME_LATER: N_("Only the host can resume just now. You can from {time}."),
    Why.NO_HINTS: N_("Hints are off in this match. `/solo` always has them."),
    Why.NO_FRIENDLIES: N_(
        "This server allows no hints at its tables. Leave `hints` out, or play `/solo`."
    ),
    Why.DAILY_USED: N_(
        "You had your attempt at today's daily before `/forgetme`. The next comes on {date}, and "
        "`/solo` deals at any time."
    ),
    Why.SEALED: N_(
        "Others can still play these cards, so the replay and the record open on {date}. "
        "`/review` works now."
    ),
    Why.NO_PAR_YET: N_("The expert is still playing that daily. Try again in a moment."),
    Why.NOT_ITS_RIVALS: N_("{title} is played against {span} computers. Ask for that many."),
    Why.NO_REVIEW: N_(
        "The coach doesn't review this game. `/scores` can replay any finished deal."
    ),
    Why.REVIEW_CHANGED: N_("That review is out of date. `/review` makes a new one."),
    Why.NO_SUCH_DEAL: N_(
        "The last finished deal of that match is deal {last}. Ask for that, or an earlier one."
    ),
    Why.NO_FINISHED_DEAL: N_("No deal has finished yet. Try again when one has."),
    Why.NEVER_FINISHED: N_(
        "That match ended in its first deal, so there is nothing to look back on."
    ),
    Why.NOT_MY_DEAL: N_("You made no move in that deal. `/scores` can replay it."),
    Why.CANNOT_POST: N_("I need {permissions} in {channel}. Ask an admin, or use another channel."),
    Why.NOT_IN_THREAD: N_(
        "I'm not in this private thread, so I can't keep a table here. Add me by sending a "
        "message that mentions {bot}, and try again."
    ),
    Why.THREAD_LOCKED: N_(
        "{channel} is locked, so I can't post there. Ask a moderator to unlock it, or use another "
        "channel."
    ),
    Why.NO_THREADS_HERE: N_("This needs threads, which I can't open here. Use a text channel."),
    Why.NO_THREAD_PERMISSION: N_(
        "I need **Create Public Threads** and **Send Messages in Threads** in this channel. Ask "
        "an admin."
    ),
    Why.TOO_MANY_THREADS: N_(
        "This server has as many active threads as Discord allows. Ask a moderator to close some."
    ),
    Why.THREADS_BUSY: N_("Discord won't let me open a thread just now. It can take a few minutes."),
    Why.CHANNEL_GONE: N_("That channel is gone. Use another."),
    Why.NOBODY_TO_CALL: N_(
        "There is nobody to call. People can ask to be called with **Notify me**, under `/help`."
    ),
    Why.INVITED_ONLY: N_(
        "That table is for invited players only. Ask its host, or find another with `/games`."
    ),
    Why.ALREADY_EXPECTED: N_("They have a seat here already, or one kept for them."),
    Why.NOT_INVITED: N_("No seat is being kept for them any more, so nothing was changed."),
    Why.NO_SEAT_KEPT: N_("No seat is being kept for you there, so nothing was changed."),
    Why.NOT_INVITABLE: N_("Nothing was changed: invite another person who is in this server."),
    Why.GUEST_UNWELCOME: N_("Nothing was changed: they can't have a seat here. Pick someone else."),
    Why.GUEST_CANNOT_SEE: N_(
        "Nothing was changed: they can't see this channel. Invite them to a table in one they can."
    ),
    Why.NEEDS_A_SERVER: N_(
        "That needs a server that has me in it. Here you can play `/solo` or the `/daily`."
    ),
    Why.MAY_NOT_POST: N_(
        "You can't post or use commands in this channel, so I can't do that for you here. Try "
        "`/help` in a channel where you can."
    ),
    Why.MODERATORS_OR_MANAGERS: N_(
        "That needs **Manage Messages** or **Manage Server**. `/help` shows you the same."
    ),
    Why.NOT_EVERYONE: N_(
        "Nothing was changed: I never call everyone. Choose a role for those who want to play."
    ),
    Why.NOT_YOUR_CALL: N_("Only those who are playing can call others. Tap **Join** first."),
    Why.CALLED_LATELY: N_(
        "Players were called in this server in the last 30 minutes. You can call again at {time}."
    ),
    Why.CALL_FAILED: N_("Discord didn't confirm the call. If it isn't in the channel, try later."),
    Why.NO_BOT_USER: N_(
        "I'm not in this server, so I can't keep a shared table here. You can play `/solo` or the "
        "`/daily`, or ask an admin to add me: <{link}>"
    ),
    Why.NO_STOPPING: N_("This match can't be stopped by agreement. **More** has what you can do."),
    Why.BARRED: N_(
        "A referee has barred you from this server's tables and tournaments. Ask an admin, or play "
        "`/solo`."
    ),
    Why.REFEREES_ONLY: N_("That is for referees, who have **Manage Server**. Ask one of them."),
    Why.NOT_BARRABLE: N_("Nothing was changed: you can't bar yourself or a bot. Pick a member."),
    Why.NOT_VOIDABLE: N_(
        "Only what has ended with a result can be voided. `/history` lists those."
    ),
    Why.VOID_WITH_ITS_TOURNAMENT: N_(
        "That match is void because its whole tournament is. Undo that from `/referee list`."
    ),
    Why.OUT_OF_SIGHT: N_(
        "That is in a channel that you can't see. `/history` has what you can, and `/solo` deals "
        "anywhere."
    ),
    Why.SIGHT_UNKNOWN: N_("Discord didn't tell me which channels you can see. Try again shortly."),
    Why.NO_ROOM_FOR_REMATCH: N_(
        "{channel} has another table now, and I can't open a thread for the rematch. Open a table "
        "in another channel with `/{game} new`."
    ),
    Why.COACH_BUSY: N_("The coach is busy. Try again in a moment."),
    Why.EXPERT_FAILED: N_(
        "The expert couldn't move, so nothing has changed. Try again in a moment."
    ),
    Why.TOO_FAST: N_("That's more than {most} commands and taps in ten seconds. Wait a moment."),
    Why.STORAGE: N_("I couldn't reach my database, so that wasn't saved. Try again in a moment."),
    Why.UNCONFIRMED: N_(
        "I lost my database while saving that, so I can't tell whether it went through. Look "
        "again in a moment, before you repeat it."
    ),
    Why.SAVED_BUT_NOT_SHOWN: N_(
        "That was saved, but then I couldn't reach my database to show you. Look again in a moment."
    ),
    # The table in a browser
    Why.NO_BROWSER: N_("This table can't be opened in a browser any more. Play on with `/hand`."),
    Why.WATCH_FROM_ITS_CHANNEL: N_("To watch that table, tap **Open in browser** in {channel}."),
    Why.LINK_SPENT: N_(
        "That link has been used, or is over five minutes old. In Discord, tap **Open in browser** "
        "for another. If someone else may have used it, tap **Sign out everywhere** there first."
    ),
    Why.SIGNED_OUT: N_(
        "This page is signed out. In Discord, tap **Open in browser** under your hand for a link."
    ),
    Why.NOT_ON_MY_PAGE: N_(
        "You have no seat at that table, or it is gone. To watch one, tap **Open in browser** in "
        "its channel in Discord."
    ),
    Why.TOO_MANY_PAGES: N_(
        "You have over {most} pages open, so this one has stopped. Reload it to play here."
    ),
    Why.MOVE_CAME_LATE: N_("That move was held up on its way, so I didn't make it. Try it again."),
    # Tournaments and their tables
    Why.TOURNAMENT_TABLE: N_(
        "This is a tournament's table, and takes nobody else. The tournament is in {channel}."
    ),
    Why.HOSTLESS: N_("A tournament's table has no host. It runs by itself."),
    Why.OUTSIDERS_ONLY: N_(
        "Only the tournament's organiser or a moderator can do that and, once it has begun, only "
        "if they have not played in it. Ask a moderator who hasn't."
    ),
    Why.REMOVED: N_("You were removed from this tournament. You can enter the next one."),
    Why.HAS_RULED: N_(
        "You have kicked a player or ended a table in this tournament, so you can't also play in "
        "it. You can enter the next one."
    ),
    Why.NOT_AN_ENTRANT: N_("That person hasn't entered this tournament. Pick one who has."),
    Why.ORGANISER_OR_MODERATOR: N_("Only the tournament's organiser or a moderator can do that."),
    Why.RESUME_AFTER_ORGANISER: N_("A player can't resume just yet. You can from {time}."),
    Why.NO_TOURNAMENT: N_("There's no tournament here. Open one with `/tournament new`."),
    Why.TOURNAMENT_HERE: N_(
        "This channel already has a tournament. Enter it with `/tournament join`, or open yours "
        "in another channel."
    ),
    Why.TOO_MANY_TOURNAMENTS: N_(
        "You are organising {most} tournaments in this server, which is the limit. End one first, "
        "with `/tournament end` in its channel."
    ),
    Why.TOURNAMENT_OVER: N_(
        "That tournament is over. `/tournament new` opens another, and `/history` looks back."
    ),
    Why.TOURNAMENT_PARKED: N_(
        "That tournament's saved rounds are damaged, so it was set aside. `/tournament new` "
        "opens another."
    ),
    Why.TOURNAMENT_FULL: N_("This tournament is full, with {most} players. You can watch."),
    Why.TOO_LATE_TO_ENTER: N_(
        "The last round has been drawn, so entries are closed. You can watch."
    ),
    Why.NOT_ENTERED: N_("You aren't playing in this tournament, so there is nothing to leave."),
    Why.TOO_FEW_ENTRANTS: N_("It takes {least} to play. Wait for someone to tap **Join**."),
    Why.TOURNAMENT_NOT_STARTED: N_(
        "The tournament hasn't started, so there is nothing to pause. It waits for "
        "`/tournament start`."
    ),
    Why.TOURNAMENT_PAUSED: N_("The tournament is paused already. `/tournament start` carries on."),
    Why.ROUND_IN_PLAY: N_("A round is in play. It goes on by itself when its last table ends."),
    Why.LAST_ROUND: N_("Nothing comes after the play-off, so there is no round to hold back."),
    Why.NO_FINISHED_ROUND: N_("No round has finished, so there are no standings to download."),
    Why.NIGHT_HERE: N_(
        "This channel already has a tournament at that time. Enter it with **Join**, or choose "
        "another time."
    ),
    Why.NIGHT_BEGUN: N_(
        "That night has begun, so it can't be skipped. **End tournament** ends it, and next "
        "week's still opens."
    ),
    Why.NOT_WEEKLY: N_("No night follows that tournament, so nothing was changed."),
    Why.WEEKLY_FOR_MANAGERS: N_(
        "A weekly night's schedule needs **Manage Server**. Ask an admin, or open a single night "
        "with `/tournament new`."
    ),
    Why.WEEKLY_NEEDS_A_TIME: N_("A weekly night needs a time. Add one, such as `at:Sat 9pm`."),
    Why.TWO_TIMES: N_("`at` and `starts_in` both set the time. Give one of them."),
    Why.TIME_UNREAD: N_(
        "I couldn't read that as a time. Write it like `21:00`, `Sat 9pm` or `20 Jan 8:30pm`, in "
        "the server's time."
    ),
    Why.TIME_OUT_OF_REACH: N_(
        "That time has passed, or is over {most} days away. This server's time zone is `{zone}`. "
        "Choose another time."
    ),
    Why.NAME_TOO_LONG: N_("A tournament's name has at most {most} characters. Shorten it."),
    Why.NO_SUCH_ZONE: N_(
        "Nothing was changed: I don't know that time zone. Type a country or a big city, such as "
        "`India` or `London`, and pick from the list."
    ),
    Why.NOT_ITS_SEATS: N_("A table of {title} seats {span}. Ask for that many `seats`."),
    Why.NOT_ITS_LENGTH: N_(
        "{title} has no such `{wrong}`. Leave it out, or choose another `game`."
    ),
}


def explain(refusal: Refusal, game: AnyGame | None) -> Explanation:
    """Word a refusal. `game` is the one being played, if the refusal came from its rules."""
    if isinstance(refusal, Denied):
        return Explanation(_(_DENIALS[refusal.why]).format_map(_in_words(refusal)))
    if explanation := reading.explain(refusal):
        return explanation
    if game is None:
        raise TypeError(f"nothing words a {type(refusal).__name__}")
    return screens_of(game).explain(refusal)


def worded(refusal: Refusal, game: AnyGame | None) -> str:
    return " ".join(filter(None, explain(refusal, game)))


def in_a_panel(refusal: Refusal, game: AnyGame) -> str:
    """Word a refusal for a tap that is answered with the position as it now is."""
    if isinstance(refusal, Denied) and refusal.why is Why.STALE:
        return "⚠️ " + _("That button was out of date. This is how things stand now.")
    return f"⚠️ {worded(refusal, game)}"


def apology() -> str:
    return _("Sorry, something went wrong on my side. It has been logged. Please try again.")


def _in_words(denied: Denied) -> dict[str, object]:
    facts = dict(denied.facts)
    if game := facts.get("game"):
        facts |= {"game": game.name, "title": title_of(game)}
    if setup := facts.get("setup"):
        facts["closed"] = wording_of(setup).closed()
    if obstacle := facts.get("obstacle"):
        facts["way_in"] = worded(obstacle, None)
    elif "obstacle" in facts:
        facts["way_in"] = _("You can ask for a seat there with `/{game} join`.").format_map(facts)
    if denied.why is Why.WRONG_GAME:
        commands = facts.get("commands") or screens_of(denied.facts["game"]).commands
        facts["commands"] = any_of(f"`/{command}`" for command in commands)
    if facts.get("host"):
        facts["host"] = person_name(facts["roster"], facts["host"])
    if "turn" in facts:
        facts["player"] = name(facts["roster"], facts["turn"])
    if "at" in facts:
        facts["time"] = time_of_day(facts["at"])
    if "on" in facts:
        facts["date"] = date_and_time(facts["on"])
    if "span" in facts:
        facts["span"] = from_to(facts["span"])
    if "channel" in facts:
        facts["channel"] = channel_link(facts["channel"])
    if "clock" in facts:
        facts["paused"] = board.why_paused(facts["clock"], facts["roster"])
    if "permissions" in facts:
        facts["permissions"] = all_of(f"**{_(each)}**" for each in facts["permissions"])
    return facts
