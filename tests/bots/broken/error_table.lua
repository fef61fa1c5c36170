-- expect: error
-- says: no message
function move(game)
  error({ code = 1 }) -- here
end
