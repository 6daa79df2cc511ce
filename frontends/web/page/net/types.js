// What the server sends. Only the type checker reads this file.

/**
 * @typedef {"left" | "right" | "up" | "down"} Direction
 * @typedef {Record<string, string | number>} Options
 * @typedef {{kind: "slide" | "merge" | "appear", from: number, to: number}} Effect
 * @typedef {"move" | "restart" | "undo" | "seek" | "take-over" | "browse" | "rename" | "leave"
 *   | "choose" | "sit" | "resign" | "hint" | "autoplay" | "review" | "rewind"} Right
 * @typedef {"new" | "new GAME" | "leave" | "resign" | "takeover" | "undo" | "hint" | "autoplay"} Questioned
 */

/**
 * @typedef {object} Cell
 * @property {string} label
 * @property {"empty" | "tile" | "piece"} style
 * @property {number} shade a tile's rank, or a piece's seat
 * @property {boolean} winning
 * @property {boolean} choosable
 */

/**
 * @typedef {{name: string, top: number, left: number, rows: number, columns: number, owner?: number,
 *   closed?: boolean, winning?: boolean}} Region
 * @typedef {object} Details
 * @property {number[]} [legal] the cells that can be chosen, if the rules bar some empty ones
 * @property {number} [last] the cell of the latest move
 * @property {boolean} [coordinates]
 * @property {Region[]} [regions]
 * @property {string} [extra] what the labels do not show of the position
 * @typedef {Grid & Details} View
 */

/**
 * @typedef {object} Grid
 * @property {string} title
 * @property {string} rules
 * @property {number} rows
 * @property {number} columns
 * @property {Cell[]} cells
 * @property {Direction[]} directions
 * @property {string} status
 * @property {string} banner
 * @property {"neutral" | "good" | "bad"} mood
 * @property {string[]} seat_names
 */

/**
 * @typedef {object} Position
 * @property {"start" | "move" | "undo" | "over" | "state"} event
 * @property {View} view
 * @property {number | null} turn
 * @property {number} [winner]
 * @property {string} say
 * @property {number} seq
 * @property {number} ply moves made in this game, less those undone
 * @property {number} [points]
 * @property {Effect[]} [effects]
 * @property {number} arrived by the page's own clock
 * @property {number[]} [clocks] milliseconds left, by seat
 * @property {number} [ticking] the seat whose clock runs
 */

/**
 * The same as they arrive.
 * @typedef {Partial<Pick<View, "title" | "rules" | "seat_names" | "banner" | "mood">> & Details
 *   & {columns: number, faces: [label: string, look: number, shade: number][], cells: number[],
 *   directions: number, status: string}} LeanView
 * @typedef {Omit<Position, "view" | "effects" | "arrived"> & {view: LeanView, effects?: number[]}} LeanPosition
 */

/**
 * @typedef {object} Timeline
 * @property {number} position
 * @property {number} length
 * @property {number} speed 0 is as fast as possible
 * @property {boolean} paused
 * @property {boolean} live
 * @property {boolean} complete
 * @property {{position: number, kind: "game" | "milestone", value: number}[]} marks
 */

/**
 * @typedef {object} Table
 * @property {string | null} table
 * @property {string | null} id of the game
 * @property {string | null} game
 * @property {Options} options
 * @property {string} name
 * @property {number | null} seat
 * @property {Right[]} may
 * @property {Partial<Record<Questioned, string>>} questions what the host would ask first
 * @property {{name: string, value: number}[]} counters
 * @property {Seat[]} seats
 * @property {number} watchers
 * @property {string} note
 * @property {boolean} practice
 * @property {Timeline | null} timeline
 * @property {{speed: number} | null} autoplay
 * @property {Terms | null} terms
 * @property {number} [pace] of autoplay, running or not; 0 is as fast as possible
 */

/**
 * @typedef {{direction?: Direction, cell?: number}} Place
 * @typedef {"points" | "exact" | "chances" | "order"} Scale
 * @typedef {{move: string, scale: Scale, unsure?: boolean, shown?: number,
 *   goal?: number, moves: (Place & {move: string, value: number, chance?: number, outcome?: string})[]}} Hint
 * @typedef {Place & {seq: number, position: number, move: string, best: string, mark: string,
 *   loss: number, outlook: number, sign?: string, say: string, reason?: string}} GradedMove
 * @typedef {{id: string, scale: Scale, players: {name: string, accuracy: number | null}[],
 *   counts: {say: string}[], unsure?: boolean, mistakes: number[], turning_point?: number, notice?: string,
 *   moments: Moment[], moves: GradedMove[]}} Review
 */

/**
 * What the coach teaches, as docs/reports.md and docs/progress.md have it.
 * @typedef {Details & {board: (string | number)[][], tiles: Record<string, number>, pieces: Record<string, number>,
 *   winning?: number[], directions?: Direction[], sides?: string[], choosable?: boolean}} Picture
 * @typedef {Place & {move: string, cost?: string, reason?: string}} Verdict
 * @typedef {Picture & Place & {say: string, played?: Verdict, other?: Verdict,
 *   line?: (Picture & {move: string, say: string})[]}} Lesson
 * @typedef {Lesson & {index: number, mark: string}} Moment
 * @typedef {Lesson & {card: number, title: string, from: string, waiting?: number, right?: boolean, returns?: string}} Drill
 * @typedef {{games: number, mean_score?: number | null, best?: number | null, reach?: Record<string, number>,
 *   wins?: number, draws?: number, losses?: number, accuracy: number | null, mistake: string | null}} Tally
 * @typedef {Tally & {game: string, title: string, options: Options, unreviewed: number, mistakes: Record<string, number>,
 *   weeks: (Tally & {week: string})[], recent: {score?: number, accuracy: number | null}[],
 *   records: {record: string, value: number, time: number, id?: string}[]}} Progress
 */

/**
 * @typedef {{name: string, presence: string, seconds?: number, rematch?: boolean, guest?: boolean, bot?: boolean}} Seat
 * @typedef {{clock?: string, days?: number, rated?: boolean, private?: boolean, daily?: string,
 *   race?: string}} Terms
 * @typedef {{id: string, game: string, players: string[], result: string, winner?: number, reason?: string,
 *   score?: number | null, seat: number, terms?: Terms}} Ended
 * @typedef {{code: string, message: string, ended?: Ended, paused?: boolean}} Refusal
 * @typedef {{serving: boolean, club?: boolean, themes: string[], theme: string | null, max_upload: number,
 *   public_url?: string, network_url?: string}} Hello
 * @typedef {{name: string, choices: string[], default: string | null, help: string,
 *   about?: Record<string, string>}} Option
 * @typedef {Pick<Cell, "label" | "style" | "shade">} Face
 * @typedef {{option: string, decides: string[], pieces: Face[], empty: string, coded: boolean}} Placing
 * @typedef {Details & {fault?: string, options?: Options, columns?: number, cells?: Face[], over?: boolean,
 *   code?: string}} Checked
 * @typedef {{game: string, title: string, rules: string, seats: number, options: Option[],
 *   position?: Placing}} Game
 * @typedef {{table: string, game: string, players: (string | null)[], watchers: number,
 *   status: string, computers?: number[], over?: boolean, score?: number, view?: LeanView,
 *   terms?: Terms, guests?: boolean[], bots?: boolean[]}} Listing
 * @typedef {{id: string, log: string, practice?: boolean, imported?: boolean, game: string, options: Options, players: string[], time: number,
 *   moves: number, score?: number, result?: string, winner?: number, continuable?: boolean,
 *   terms?: Terms, guests?: boolean[], bots?: boolean[], seat?: number, reason?: string, void?: boolean, change?: number,
 *   log_deleted?: boolean}} Log
 * @typedef {{game: string, name: string, options: Options, best?: number, wins?: number,
 *   draws?: number, losses?: number, guest?: boolean, id?: string}} Score
 */

/**
 * A club's replies, as docs/club-protocol.md has them.
 * @typedef {{table: string, id: string, game: string, options: Options, terms?: Terms, players: (string | null)[],
 *   seat: number, moves: number, score?: number | null, your_turn: boolean, due?: number,
 *   waiting?: boolean, practice?: boolean}} OwnGame
 * @typedef {{name: string, key?: string, device: number, tables: string[], games: OwnGame[], cause?: string,
 *   ended?: Log[]}} Account
 * @typedef {{devices: {device: number, label: string, added: number, seen: number, own?: boolean}[],
 *   recovery: boolean}} Devices
 * @typedef {{code: string, seconds: number, address?: string, qr?: string[]}} LinkCode
 * @typedef {{id: string, players: {name: string, rating: number, provisional: boolean, change?: number}[]}} Ratings
 * @typedef {{racer: number, name: string, guest?: boolean, bot?: boolean}} Entrant
 * @typedef {{race: string, game: string, options: Options, goal?: number, minutes: number, private?: boolean,
 *   state: "open" | "countdown" | "running" | "over", starts_in?: number, opener: number, racers?: Entrant[],
 *   count?: number, next?: string, you?: number}} Race
 * @typedef {Entrant & {table?: string, id?: string, score: number, place: number, milestone: number, done: boolean,
 *   board?: (number | string)[][], recorded?: boolean, void?: boolean}} Racer
 * @typedef {{race: string, game: string, goal?: number, final: boolean, remaining?: number, racers: Racer[],
 *   shades?: Record<string, number>, seed?: string, day?: string, total?: number, streak?: number, you?: Racer,
 *   share?: string}} Standings
 * @typedef {{name: string, wins: number, draws: number, losses: number}} Rival
 * @typedef {{rating: number, deviation: number, games: number, provisional: boolean,
 *   history: [time: number, rating: number][]}} Rating
 * @typedef {{name: string, since: number, streak: number, ratings: Record<string, Rating>, best: Score[],
 *   tallies: Score[], recent: Log[], rivals: Rival[], versus?: Rival, banned?: boolean}} Player
 * @typedef {{game: string, options: Options, period: string, leaders: {place: number, name: string, guest?: boolean,
 *   score?: number, id?: string, rating?: number, games?: number}[]}} Leaders
 */

/**
 * The server's events by name, then the page's own.
 * @typedef {object} Events
 * @property {Hello} hello
 * @property {Table} table
 * @property {{games: Game[]}} games
 * @property {Checked} checked
 * @property {{code: string}} code
 * @property {Hint} hint
 * @property {Review} review
 * @property {{name: string, progress: Progress[]}} progress
 * @property {Drill} drill
 * @property {Drill} answered
 * @property {{logs: Log[], notice?: string}} history
 * @property {{scores: Score[]}} scores
 * @property {{total: number, size: number, tables: Listing[]}} lobby
 * @property {{total: number, tables: Listing[]}} tables
 * @property {{table: string, token: string}} seat
 * @property {{game: string}} seats
 * @property {{left?: string, asleep?: boolean, next?: string, race?: string, message: string}} closed
 * @property {{message: string}} warning
 * @property {{message: string}} paused
 * @property {Refusal} error
 * @property {{left?: string, message: string, swapped?: boolean, away?: boolean, pairing?: string,
 *   replay?: string, void?: boolean, withdrawn?: boolean, race?: string, former_best?: number}} ok
 * @property {Account} account its name is null for a guest
 * @property {Devices} devices
 * @property {LinkCode} link
 * @property {{key: string}} recovery
 * @property {{table: string, game: string}} turn
 * @property {{game: Log}} ended
 * @property {{game: string, command: string}} offer
 * @property {Ratings} ratings
 * @property {Race} race
 * @property {{races: Race[]}} races
 * @property {Standings} standings
 * @property {Player} player
 * @property {Leaders} leaders
 * @property {Position} position any of the five events that carry one
 * @property {undefined} offline
 * @property {undefined} connected before anything has been sent
 * @property {boolean | undefined} reviewing a review has been asked for; if true, it is to leave the replay where it is
 * @property {undefined} change anything that the session holds
 * @property {string} screen the id of the screen that has come into view
 */

export {};
