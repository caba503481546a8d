import { clearStorage } from '@ghost-ui/core/threads';

const connection = document.querySelector('ghost-ai-sdk')!;

export function signIn(userId: string, getToken: () => Promise<string>) {
  connection.headers = async () => ({ authorization: `Bearer ${await getToken()}` });
  connection.persist = userId;
}

export async function signOut(userId: string) {
  connection.headers = undefined;
  connection.persist = undefined;
  await clearStorage(userId);
}
