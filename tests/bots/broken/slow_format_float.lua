-- expect: steps
function move(game)
  while true do string.format("%99.99f", 1e308) end
end
