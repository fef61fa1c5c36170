-- A bot for Ultimate tic-tac-toe. On each of its turns, ttt calls move(game) and
-- plays the cell that it returns.
--
--   game.moves            the legal moves, with rows and columns from 1 to 9
--   game.boards[R][C]     a small board: 0 if open, -1 if drawn, else who won it
--   game.active           the small board to play in, or nil for a free choice
--
-- ttt.d.lua lists the rest. Use print to see what your bot is thinking.

---@param game Game
function move(game)
  local position = game:position() -- A copy, on which to try moves.
  local choice = game.moves[math.random(#game.moves)]
  for _, cell in ipairs(game.moves) do
    position:play(cell)
    if position:winner() == game.me then
      return cell
    elseif position:board((cell.row + 2) // 3, (cell.col + 2) // 3) == game.me then
      choice = cell -- It wins a small board.
    end
    -- Your first job: avoid a move after which one of position:moves() wins.
    position:undo()
  end
  return choice
end
