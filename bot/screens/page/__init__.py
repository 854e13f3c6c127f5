"""What the table in a browser shows, as data. bot/web/page/protocol.js names its parts.

Text keeps chat's markup, which the page turns into elements. Ids are strings, as they do not fit
a JavaScript number.
"""
