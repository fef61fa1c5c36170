-- Lesson 2: plays any legal move.
--
-- The host seeds math.random, so a match with the same seed repeats exactly.

---@param game Game
function move(game)
  return game.moves[math.random(#game.moves)]
end
