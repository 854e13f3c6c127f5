from cogs.support.dispatch import with_request

handled = with_request  # how a command gets its Request, under its name in release 1.0
