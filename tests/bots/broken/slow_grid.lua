-- expect: steps
function move(game)
  while true do game:grid(); game:flat(1, 2, 3) end
end
