-- expect: steps
function move(game)
  local _ <close> = setmetatable({}, { __close = function() while true do end end })
  return game.moves[1]
end
