-- expect: steps
function move(game)
  local co = coroutine.create(type)
  coroutine.resume(co, 1)
  while true do coroutine.resume(co); coroutine.close(co) end
end
