"""One user's memory, as an agent sees it over HTTP."""


class Memory:
    def __init__(self, library, user_id):
        self.library = library
        self.user_id = user_id

    def episode(self, text, at=None, **fields):
        """A time that is only a date means ten in the morning, UTC."""
        time = {"occurred_at": f"{at}T10:00:00Z" if len(at) == len("2030-01-01") else at} if at else {}
        return {"user_id": self.user_id, "text": text, **time, **fields}

    async def send(self, *episodes):
        reply = await self.library.call("POST", "/episodes", json={"episodes": episodes, "wait": True})
        assert {each["status"] for each in reply["items"]} == {"done"}, reply
        return [each["id"] for each in reply["items"]]

    async def say(self, text, at=None, **fields):
        return (await self.send(self.episode(text, at, **fields)))[0]

    async def request(self, method, path, json=None, **parameters):
        return await self.library.request(method, path, json=json, params={"user_id": self.user_id, **parameters})

    async def call(self, method, path, json=None):
        return await self.library.call(method, path, json=json, params={"user_id": self.user_id})

    async def all(self, path, **parameters):
        return await self.library.all(path, user_id=self.user_id, **parameters)

    async def facts(self, at=None, **parameters):
        return await self.all("/facts", **parameters | ({"valid_at": f"{at}T12:00:00Z"} if at else {}))

    async def objects(self, at=None, **parameters):
        return sorted(fact["object"] for fact in await self.facts(at, **parameters))

    async def fact(self, word, **parameters):
        (fact,) = [each for each in await self.facts(all_times=True, **parameters) if word in each["object"]]
        return fact
