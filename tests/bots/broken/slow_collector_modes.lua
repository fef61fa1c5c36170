-- expect: steps
function move(game)
  while true do collectgarbage("generational"); collectgarbage("incremental", 1, 1000, 1); local _ = {} end
end
