-- expect: steps
function move(game)
  while true do tostring(print); tostring(game) end
end
