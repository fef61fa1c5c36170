-- expect: error
-- says: Did you mean first_move?
local function first_move(game) return game.moves[1] end
function move(game)
  return first_mvoe(game) -- here
end
