// What the socket carries, as types alone. bot/screens/page builds what the server sends, and
// bot/web/requests.py checks what the page sends. Text has chat's markup: see markup.js.

/**
 * @typedef {string} Code A card, such as "10H" or "JK". In a meld, a joker is "JK=6H" or "JK=6".
 * @typedef {string} Place "seat", "felt", "stock", "pile", "melds", or one of them: "meld 2".
 *
 * @typedef {object} Offer A move that can be made now.
 * @property {string} label
 * @property {string} move
 * @property {Place} [at] Where a tap or a drop makes it.
 * @property {string} [ask] A question to put first.
 * @property {boolean} [danger]
 * @property {number} [place] For a dig, how many discards lie under its card.
 *
 * @typedef {{label: string, action: string, main: boolean}} Button
 * @typedef {{prompt: string, offers: Offer[]}} Choice
 *
 * @typedef {object} Turn
 * @property {string} prompt
 * @property {Offer[]} offers
 * @property {Record<Code, Offer[]>} cards What each card can do alone.
 * @property {Offer[]} [digs] Present until the draw is made.
 * @property {Record<Code, string>} [kept] Why a card cannot be discarded.
 *
 * @typedef {object} Lane
 * @property {Code[]} places
 * @property {[number, number] | null} laid The first and last of its places that are filled.
 * @property {Code[]} open
 *
 * @typedef {{kind: "lanes", lanes: Lane[], latest: Code | null}} Lanes
 * @typedef {{cards: Code[]}} Meld
 * @typedef {{kind: "melds", stock: number, pile: Code[], melds: Meld[], tabled: number[]}} Melds
 * @typedef {Lanes | Melds} Felt
 *
 * @typedef {object} Seat
 * @property {string} name
 * @property {number | null} count
 * @property {number | null} total
 * @property {string} last Its last move, as a phrase to follow its name.
 * @property {string} brief The first card in that phrase.
 * @property {boolean} away
 * @property {Code[] | null} hand At a table that plays with open hands.
 *
 * @typedef {object} Table What a watcher sees.
 * @property {string} id
 * @property {string} title
 * @property {string} terms
 * @property {string | null} chat Its server and channel, as in a link to Discord.
 * @property {number} deal
 * @property {Seat[]} seats
 * @property {number | null} turn
 * @property {{ends: number, length: number} | null} clock
 * @property {string} notice
 * @property {Felt | null} felt
 *
 * @typedef {object} You What one viewer has beyond that.
 * @property {number | null} seat
 * @property {string} stamp Goes back with a move, which is refused if the position has changed.
 * @property {{cards: Code[], marked: Code[]} | null} hand What is marked has just been drawn.
 * @property {Turn | null} turn
 * @property {string} status
 * @property {Button[]} buttons
 * @property {Button[]} tools
 * @property {Button[]} menu
 * @property {boolean} autoPlay Whether it would do anything at this table.
 *
 * @typedef {{card: Code | null, from: Place, to: Place}} Flight
 * @typedef {{deal: number, seat: number, did: string, flights: Flight[]}} Played
 *
 * @typedef {object} Result A finished deal.
 * @property {number} deal
 * @property {string} title
 * @property {string} text
 * @property {string} points What its scores are called.
 * @property {ResultRow[]} rows
 * @property {Seat[]} seats
 * @property {Felt} felt
 *
 * @typedef {object} ResultRow
 * @property {Code[] | null} hand
 * @property {string} outcome
 * @property {number} score
 * @property {number} total
 * @property {boolean} best
 *
 * @typedef {object} Scene
 * @property {number} version
 * @property {number} results How many deals have finished.
 * @property {Table} table
 * @property {You} you
 * @property {Played[]} played The moves since the last scene.
 * @property {Result | null} result
 * @property {boolean} over
 *
 * @typedef {object} Standings
 * @property {string} verdict
 * @property {boolean} won
 * @property {Finisher[]} rows
 * @property {string} text
 * @property {string} invitation To a rematch that keeps a seat for them.
 * @property {Button[]} buttons
 * @property {string | null} next Their next table in a tournament.
 *
 * @typedef {object} Finisher
 * @property {number} place
 * @property {string} medal
 * @property {string} name
 * @property {string} note
 * @property {number | null} total
 * @property {boolean} mine
 *
 * @typedef {object} Sheet
 * @property {string} title
 * @property {string} text
 * @property {string} footer
 * @property {Button[]} buttons
 * @property {string[][] | null} [grid]
 *
 * @typedef {object} Hello
 * @property {number} now
 * @property {string} name
 * @property {string} language
 * @property {string[]} languages
 * @property {Record<string, string>} words
 * @property {Record<Code, string>} cards Their spoken names.
 * @property {{four_colour: boolean, auto_play: boolean, sort: string}} preferences
 *
 * @typedef {({type: "hello"} & Hello)
 *   | ({type: "scene"} & Scene)
 *   | ({type: "standings"} & Standings)
 *   | ({type: "result"} & Result)
 *   | ({type: "sheet"} & Sheet)
 *   | ({type: "considered", question: number} & Choice)
 *   | {type: "hint", text: string, stamp: string}
 *   | {type: "refused", text: string, do: string}
 *   | {type: "go", table: string}
 *   | {type: "shut", text: string, language: string}
 *   | {type: "pong", now: number}} Message
 *
 * @typedef {{do: "ping", reading: boolean}
 *   | {do: "here"}
 *   | {do: "move", stamp: string, move: string, at: number}
 *   | {do: "pick", question: number, cards: Code[]}
 *   | {do: "preview", question: number, move: string}
 *   | {do: "tap", action: string}} Request
 */

export {};
