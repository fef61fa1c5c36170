-- A bot for a game in which whoever completes a line is out.
-- On each of its turns, ttt calls move(game) and plays the cell that it returns.
--
--   game.moves            the legal moves, each a cell such as { row = 2, col = 3 }
--   game.board[row][col]  0 for an empty cell, -1 for a blocked one, else its seat
--   game.me               your seat: 1 moves first, then 2, and so on
--
-- ttt.d.lua lists the rest. Use print to see what your bot is thinking.

---@param game Game
function move(game)
  -- Your first job: stay in. game:loses(cell) tells whether a move would put you out.
  -- Then leave the others as few safe moves as you can: game:loses(cell, seat).

  return game.moves[math.random(#game.moves)]
end
