-- expect: steps
function move(game)
  local tan, atan = math.tan, math.atan
  while true do tan(100000.5); atan(0.3, 0.7) end
end
