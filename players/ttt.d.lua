---@meta
-- Tells an editor with the Lua language server what a bot is handed, so that it
-- completes `game.`. Keep it beside your bot. It is never run, and is no bot.

---A cell of the board. It is the same table all game, so compare cells with ==
---and do not change them. `print(cell)` shows its name, such as b2.
---@class Cell
---@field row integer From 1, at the top.
---@field col integer From 1, at the left.

---A cell, `{ row, col }`, a name such as "b2", or a place in reading order from 1.
---With gravity, a column's letter alone, such as "d", names the cell where a piece lands.
---@alias Move Cell|integer[]|string|integer

---What every game has.
---@class BaseGame
---@field kind "grid"|"ultimate"|"words"
---@field width integer The number of columns.
---@field height integer The number of rows.
---@field size integer? The side of the board, or nil if it is not square.
---@field players integer The number of seats.
---@field me integer Your seat. Seats count from 1, in turn order.
---@field pieces string[] Each seat's piece.
---@field options table<string, any> Your options, as in bot.lua:depth=3.
---@field out table<integer, boolean> True for each seat that has forfeited or gone out.
local BaseGame = {}

---What remains of this move's budget, or in the word game of this round's.
---@return integer
function BaseGame:steps_left() end

---A game of grid or Ultimate, as `move(game)` gets it.
---@class Game: BaseGame
---@field in_a_row integer The length of a winning run.
---@field board integer[][] By row, then column: 0 for empty, -1 for blocked, else the seat.
---@field moves Cell[] The legal moves, in reading order.
---@field history Cell[] The moves so far.
---@field last Cell? The latest move, or nil at the start.
---@field gravity boolean Whether pieces drop down their column.
---@field misere boolean Whether a seat that completes a run is out.
---@field exact boolean Whether a run that is too long does not count.
---@field wrap boolean Whether runs go on across the edges.
---@field tiebreak "draw"|"most_boards"|nil Ultimate: what decides when there is no line.
---@field boards integer[][] Ultimate: the small boards. 0 is open, -1 drawn, else the seat.
---@field active Cell? Ultimate: the small board to play in, or nil for a free choice.
local Game = {}

---The board as a new list of rows, in your own markers.
---@param empty any?
---@param mine any?
---@param theirs any?
---@param blocked any?
---@return any[][]
function Game:grid(empty, mine, theirs, blocked) end

---The board as one new list in reading order, in your own markers.
---@param empty any?
---@param mine any?
---@param theirs any?
---@param blocked any?
---@return any[]
function Game:flat(empty, mine, theirs, blocked) end

---Whether that move would win the game for that seat.
---Rules with `without: ["wins"]` withhold it.
---@param move Move
---@param seat integer? Your own, if it is left out.
---@return boolean
function Game:wins(move, seat) end

---Whether that move would put that seat out, under misère rules.
---Rules with `without: ["wins"]` withhold it.
---@param move Move
---@param seat integer? Your own, if it is left out.
---@return boolean
function Game:loses(move, seat) end

---A copy of the position, on which to try moves.
---Rules with `without: ["position"]` withhold it.
---@return Position
function Game:position() end

---A scratch position for search. Nothing done to it reaches the real game.
---@class Position
local Position = {}

---A new list of the legal moves, in reading order.
---@return Cell[]
function Position:moves() end

---Makes a move for the seat whose turn it is. An illegal one is an error.
---@param move Move
---@overload fun(self: Position, row: integer, col: integer)
function Position:play(move) end

---Takes back the latest `play`.
function Position:undo() end

---A legal move, each equally likely, or nil once the game is over.
---@return Cell?
function Position:random_move() end

---The winner of random play to the end, or -1 for a draw. The position stays as it is.
---@return integer
function Position:playout() end

---The seat to move.
---@return integer
function Position:turn() end

---0 for an empty cell, -1 for a blocked one, else its seat, or nil off the board.
---@param row integer
---@param col integer
---@return integer?
---@overload fun(self: Position, cell: Cell): integer?
function Position:at(row, col) end

---@return Position
function Position:copy() end

---A number that stands for this position, for a transposition table.
---@return integer
function Position:key() end

---nil while the game is open, -1 for a draw, else the seat that won.
---@return integer?
function Position:winner() end

---Whether that move would win the game for that seat.
---Rules with `without: ["wins"]` withhold it.
---@param move Move
---@param seat integer? The seat to move, if it is left out.
---@return boolean
function Position:wins(move, seat) end

---Whether that move would put that seat out, under misère rules.
---Rules with `without: ["wins"]` withhold it.
---@param move Move
---@param seat integer? The seat to move, if it is left out.
---@return boolean
function Position:loses(move, seat) end

---Ultimate: a small board's state. 0 is open, -1 drawn, else the seat.
---@param row integer From 1 to 3.
---@param col integer From 1 to 3.
---@return integer?
---@overload fun(self: Position, small_board: Cell): integer?
function Position:board(row, col) end

---Ultimate: the small board to play in, or nil for a free choice.
---@return Cell?
function Position:active() end

---A round of the word game, as `move(game)` gets it.
---@class WordGame: BaseGame
---@field board string[][] By row, then column: each tile's letter, in lower case.
---@field values integer[][] Each tile's value, before any bonus.
---@field bonus ("DL"|"DW"|nil)[][] DL doubles the letter, and DW the word.
---@field found string[] Your words that have been accepted so far.
local WordGame = {}

---Whether the word list holds this word.
---@param letters string
---@return boolean
function WordGame:is_word(letters) end

---Whether any word of the list starts with these letters.
---@param letters string
---@return boolean
function WordGame:is_prefix(letters) end
