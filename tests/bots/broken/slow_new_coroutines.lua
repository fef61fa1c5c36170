-- expect: steps
function move(game)
  while true do coroutine.wrap(type)(1) end
end
