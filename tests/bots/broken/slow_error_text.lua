-- expect: steps
function move(game)
  local f = function() return {} + 1 end
  while true do pcall(f) end
end
