-- expect: steps
function move(game)
  while true do string.format("%.99e", 4.9e-324) end
end
