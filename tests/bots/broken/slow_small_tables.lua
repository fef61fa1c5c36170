-- expect: steps
function move(game)
  while true do local t = {}; t.a = 1; t.b = 1; t.c = 1 end
end
