-- A bot for Ultimate under rules that withhold some methods, so that you write your own.
-- On each of its turns, ttt calls move(game) and plays the cell that it returns.
--
--   game.moves            the legal moves, with rows and columns from 1 to 9
--   game.board[row][col]  0 for an empty cell, -1 for a blocked one, else its seat
--   game.boards[R][C]     a small board: 0 if open, -1 if drawn, else who won it
--   game.me               your seat: 1 moves first, then 2
--
-- ttt.d.lua lists the rest. Use print to see what your bot is thinking.

---@param game Game
function move(game)
  -- Your first job: write a function that tells whether a move wins its small board.
  -- That board's row is (cell.row + 2) // 3, and its column is (cell.col + 2) // 3.
  -- Three small boards in a line win. If game.misere is true they lose, so avoid them.

  return game.moves[math.random(#game.moves)]
end
