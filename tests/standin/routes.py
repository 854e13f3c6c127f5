"""The REST endpoints. Each returns the JSON of its reply, or None for 204."""

import time
from typing import NamedTuple

from tests.standin.channels import LOADING, PUBLIC_THREAD, Thread
from tests.standin.checks import check_command, check_emoji, require, sized
from tests.standin.commands import as_listed
from tests.standin.errors import ApiError, refusal
from tests.standin.interactions import DEFER
from tests.standin.people import membership
from tests.standin.snowflakes import snowflake

ROUTES = {}
ENTRY_POINT = 4
TRUE = ("1", "true", "True")


class Call(NamedTuple):
    path: dict
    query: dict
    body: object
    files: dict  # the size of each upload, by its form field


def route(method, path):
    def register(handler):
        ROUTES[method, path] = handler
        return handler

    return register


def unknown_route(discord, call):
    raise ApiError(404, "404: Not Found", breach="a route that the stand-in does not have")


@route("GET", "/users/@me")
def get_user(discord, call):
    return discord.bot_user


@route("GET", "/oauth2/applications/@me")
def get_application(discord, call):
    return {
        "id": discord.bot_user["id"],
        "name": discord.bot_user["username"],
        "description": "",
        "icon": None,
        "bot_public": True,
        "bot_require_code_grant": False,
        "owner": discord.bot_user,
        "verify_key": "",
        "interactions_endpoint_url": discord.interactions_endpoint,
        "flags": 0,
        "integration_types_config": {str(install): {} for install in discord.installs},
    }


@route("GET", "/gateway/bot")
def get_gateway(discord, call):
    return {
        "url": discord.gateway.url,
        "shards": discord.shard_count,
        "session_start_limit": discord.gateway.session_start_limit,
    }


@route("GET", "/applications/{application_id}/commands")
def get_commands(discord, call):
    localized = call.query.get("with_localizations") in TRUE
    # No order is promised.
    return [as_listed(command, localized=localized) for command in reversed(discord.commands)]


@route("PUT", "/applications/{application_id}/commands")
def put_commands(discord, call):
    sized("commands", call.body, 100)
    for command in call.body:
        if command.get("type") != ENTRY_POINT:
            check_command(command)
            installs = set(command.get("integration_types") or ())
            require(installs <= set(discord.installs), "an install that the application lacks")
    had, has = ({each.get("type") for each in listed} for listed in (discord.commands, call.body))
    if ENTRY_POINT in had - has:
        raise refusal(50240, breach="an overwrite that leaves out the Entry Point command")
    ids = {command["name"]: command["id"] for command in discord.commands}
    discord.commands = [
        command | {"id": ids.get(command["name"]) or str(snowflake()), **call.path}
        for command in call.body
    ]
    discord.syncs += 1
    discord.notify()
    return [as_listed(command, localized=True) for command in discord.commands]


@route("GET", "/applications/{application_id}/emojis")
def list_emojis(discord, call):
    return {"items": [emoji_payload(discord, name) for name in discord.emojis]}


@route("POST", "/applications/{application_id}/emojis")
def create_emoji(discord, call):
    check_emoji(call.body)
    name = call.body["name"]
    if name in discord.emojis:
        raise refusal(50035)  # no breach, as two processes cannot know of each other
    discord.emojis[name] = snowflake()
    discord.notify()
    return emoji_payload(discord, name)


def emoji_payload(discord, name):
    return {"id": str(discord.emojis[name]), "name": name, "roles": [], "user": discord.bot_user}


@route("POST", "/users/@me/channels")
def open_dm(discord, call):
    person = discord.people.get(int(call.body["recipient_id"]))
    if person is None:
        raise refusal(10013)
    return person.dm.payload()


def joined_guild(discord, call):
    for guild in discord.guilds:
        if guild.id == int(call.path["guild_id"]):
            return guild
    raise refusal(10004)


@route("GET", "/guilds/{guild_id}")
def get_guild(discord, call):
    only_by_gateway = "member_count", "channels", "threads", "members"
    payload = joined_guild(discord, call).payload()
    return {name: value for name, value in payload.items() if name not in only_by_gateway}


@route("GET", "/guilds/{guild_id}/members/{user_id}")
def get_member(discord, call):
    person = joined_guild(discord, call).people.get(int(call.path["user_id"]))
    if person is None:
        raise refusal(10007)
    return membership(person.user)


def visible_channel(discord, call):
    channel = discord.channels.get(int(call.path["channel_id"]))
    if channel is None:
        raise refusal(10003)
    if not channel.bot_permissions.view_channel:
        raise refusal(50001)
    return channel


@route("GET", "/channels/{channel_id}")
def get_channel(discord, call):
    return visible_channel(discord, call).payload()


def require_permissions_for_parts(channel, call):
    may = channel.bot_permissions
    if (call.files and not may.attach_files) or (call.body.get("embeds") and not may.embed_links):
        raise refusal(50013)


@route("POST", "/channels/{channel_id}/messages")
def create_message(discord, call):
    channel = visible_channel(discord, call)
    if channel.recipient and not channel.recipient.accepts_dms:
        raise refusal(50007)
    if not channel.bot_may_send:
        raise refusal(50013)
    require_permissions_for_parts(channel, call)

    nonce = str(call.body.get("nonce", ""))
    sized("nonce", nonce, 25)
    if call.body.get("enforce_nonce") and nonce in channel.nonces:
        message_id, sent = channel.nonces[nonce]
        if time.monotonic() - sent < discord.limits.nonce_life:
            return channel.find(message_id).payload()
    message = channel.post(call.body, call.files)
    if nonce:
        channel.nonces[nonce] = message.id, time.monotonic()
    return message.payload()


@route("POST", "/channels/{channel_id}/threads")
def create_thread(discord, call):
    channel, archive_after = visible_channel(discord, call), call.body["auto_archive_duration"]
    if not channel.bot_permissions.create_public_threads:
        raise refusal(50013)
    sized("name", call.body["name"], 100)
    require(call.body["type"] == PUBLIC_THREAD, "a thread that is not public")
    require(archive_after in (60, 1440, 4320, 10080), "an archive time that is not offered")
    return Thread(channel, call.body["name"], archive_after).payload()


def own_thread(discord, call):
    thread = visible_channel(discord, call)
    require(isinstance(thread, Thread), "a change to a channel that is not the bot's thread")
    return thread


@route("PATCH", "/channels/{channel_id}")
def change_thread(discord, call):
    thread = own_thread(discord, call)
    if thread.locked or call.body.get("archived") is not False:
        thread.allow("edit")
    thread.change(**{field: call.body[field] for field in call.body.keys() & {"name", "archived"}})
    return thread.payload()


@route("DELETE", "/channels/{channel_id}")
def delete_thread(discord, call):
    thread = own_thread(discord, call)
    if not thread.bot_permissions.manage_threads:
        raise refusal(50013)
    thread.delete()
    return thread.payload()


@route("GET", "/channels/{channel_id}/messages")
def list_messages(discord, call):
    channel = visible_channel(discord, call)
    readable = channel.messages if channel.bot_permissions.read_message_history else []
    return [message.payload() for message in readable[::-1][: int(call.query["limit"])]]


def channel_message(discord, call):
    message = visible_channel(discord, call).find(int(call.path["message_id"]))
    if message.owner:
        raise refusal(10008, breach="an ephemeral message needs its interaction's token")
    if call.body:
        require_permissions_for_parts(message.channel, call)
    return message


def answered_interaction(discord, call):
    interaction = discord.interactions.get(call.path["token"])
    if interaction is None or interaction.message is None:
        raise refusal(10015, breach="a follow-up without a first response")
    if interaction.age > discord.limits.token_life:
        raise refusal(50027, breach="an expired token")
    return interaction


def webhook_message(discord, call):
    interaction = answered_interaction(discord, call)
    wanted = call.path["message_id"]
    for message in interaction.message, *interaction.followups:
        if wanted in ("@original", str(message.id)):
            return interaction.channel.find(message.id)
    raise refusal(10008)


def message_routes(path, find):
    @route("GET", path)
    def get_message(discord, call):
        return find(discord, call).payload()

    @route("PATCH", path)
    def edit_message(discord, call):
        return find(discord, call).edit(call.body, call.files).payload()

    @route("DELETE", path)
    def delete_message(discord, call):
        message = find(discord, call)
        message.channel.allow("delete")
        message.delete()


message_routes("/channels/{channel_id}/messages/{message_id}", channel_message)
message_routes("/webhooks/{application_id}/{token}/messages/{message_id}", webhook_message)


@route("POST", "/webhooks/{application_id}/{token}")
def follow_up(discord, call):
    return answered_interaction(discord, call).follow_up(call.body, call.files).payload()


@route("POST", "/interactions/{interaction_id}/{token}/callback")
def respond(discord, call):
    interaction = discord.interactions.get(call.path["token"])
    if interaction is None:
        raise refusal(10062, breach="an unknown token")
    response_type, data = call.body["type"], call.body.get("data") or {}
    interaction.respond(response_type, data, call.files)
    if call.query.get("with_response") not in TRUE:
        return None

    summary = {"id": str(interaction.id), "type": interaction.kind}
    resource = {"type": response_type}
    if (message := interaction.message) and response_type != DEFER:
        summary["response_message_id"] = str(message.id)
        summary["response_message_loading"] = bool(message.flags & LOADING)
        summary["response_message_ephemeral"] = message.owner is not None
        resource["message"] = message.payload()
    return {"interaction": summary, "resource": resource}
