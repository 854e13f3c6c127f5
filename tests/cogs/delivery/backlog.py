"""A bot that starts with every message behind."""


async def restart_behind(night, **settings):
    """Restart as on a database of an older format, which does not say what any message shows."""
    await night.env.bot.close()
    night.sql("DELETE FROM shown")
    await night.restart(**settings)
