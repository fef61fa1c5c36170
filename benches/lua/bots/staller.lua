-- Spends every step, and then plays at random.
-- In the word game it hands in nothing.

local RESERVE = 20000

---@param game Game
function move(game)
  local sum = 0
  while game:steps_left() > RESERVE do
    for number = 1, 100 do
      sum = sum + #{ number, math.sqrt(number) }
    end
  end
  return game.kind ~= "words" and game.moves[math.random(#game.moves)] or nil
end
