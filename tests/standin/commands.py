"""Commands as Discord gives them back, which is not as they were sent."""

_OMITTED_IF_EMPTY = ("options", "choices", "required", "autocomplete", "channel_types")
_LOCALIZATIONS = ("name_localizations", "description_localizations")


def as_listed(command, *, localized):
    permissions = command.get("default_member_permissions")
    return {"type": 1, "nsfw": False, **_part(command, localized)} | {
        "version": command["id"],
        "default_permission": True,
        "dm_permission": True,
        "default_member_permissions": None if permissions is None else str(permissions),
    }


def _part(sent, localized):
    part = {key: value for key, value in sent.items() if value or key not in _OMITTED_IF_EMPTY}
    for key in _LOCALIZATIONS:
        translations = part.pop(key, None)
        if localized:
            part[key] = translations or None
    for key in part.keys() & {"options", "choices"}:
        part[key] = [_part(each, localized) for each in part[key]]
    return part
