-- expect: steps
function move(game)
  local tan = math.tan
  while true do tan(1e300) end
end
