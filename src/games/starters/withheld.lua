-- A bot for a game whose rules withhold some methods, so that you write your own.
-- On each of its turns, ttt calls move(game) and plays the cell that it returns.
--
--   game.moves            the legal moves, each a cell such as { row = 2, col = 3 }
--   game.board[row][col]  0 for an empty cell, -1 for a blocked one, else its seat
--   game.me               your seat: 1 moves first, then 2, and so on
--
-- ttt.d.lua lists the rest. Use print to see what your bot is thinking.

---@param game Game
function move(game)
  -- Your first job: write a function that tells whether a move completes a line.
  -- From the move's cell, count your pieces both ways in each of the four directions.
  -- With game.wrap a line goes on across the edges, and with game.exact it must be no longer.
  -- Play such a move to win. If game.misere is true it puts you out, so avoid it.

  return game.moves[math.random(#game.moves)]
end
